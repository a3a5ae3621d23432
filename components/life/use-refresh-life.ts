import { useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";

export function useRefreshLife(): () => Promise<void> {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries(trpc.life.pathFilter());
}
