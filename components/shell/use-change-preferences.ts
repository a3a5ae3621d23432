import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { Preferences } from "#contracts/account.ts";
import { api, useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useSession } from "./session.ts";

/** Sends only the fields that change, with what this tab saw in them, so that it overwrites no other tab's work. */
export function useChangePreferences() {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const { account } = useSession();
  return useMutation({
    mutationFn: (changes: Partial<Preferences>) =>
      api.account.update.mutate({ changes, seen: { ...account } }),
    onError: useErrorToast(),
    onSettled: () =>
      Promise.all([
        queryClient.invalidateQueries(trpc.account.me.pathFilter()),
        queryClient.invalidateQueries(trpc.models.pathFilter()),
      ]),
  });
}
