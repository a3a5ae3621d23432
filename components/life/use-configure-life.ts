import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

export function useConfigureLife() {
  const options = { onError: useErrorToast(), onSettled: useRefreshLife() };
  // In one scope, so that quick changes reach the server in the order they were made.
  return useMutation(useTRPC().life.configure.mutationOptions({ ...options, scope: { id: "life" } }));
}
