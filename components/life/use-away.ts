import { useMutation, useQuery } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

/** What an agent has done since the user last looked. `markSeen` leaves whatever came after these entries. */
export function useAway(agentId: string) {
  const trpc = useTRPC();
  const query = useQuery(trpc.life.away.queryOptions({ agentId }));
  const mark = useMutation(
    trpc.life.markSeen.mutationOptions({ onError: useErrorToast(), onSettled: useRefreshLife() }),
  );
  const entries = query.data ?? [];
  const through = entries
    .map(({ at }) => at)
    .sort()
    .at(-1);
  return {
    query,
    entries,
    isMarking: mark.isPending,
    markSeen: () => through && mark.mutate({ agentId, through }),
  };
}
