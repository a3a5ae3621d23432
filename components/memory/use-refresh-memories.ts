import { useQueryClient } from "@tanstack/react-query";

/** Reads again whatever a change to memories may have outdated. */
export function useRefreshMemories(): () => Promise<unknown> {
  const queryClient = useQueryClient();
  return () =>
    Promise.all(
      ["memory", "governance"].map((router) => queryClient.invalidateQueries({ queryKey: [[router]] })),
    );
}
