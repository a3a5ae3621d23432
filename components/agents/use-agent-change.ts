import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";

/** Reads every agent on screen again, without waiting for the event stream to say so. */
export function useRefreshAgents(): () => Promise<void> {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries(trpc.agents.pathFilter());
}

/** A change to an agent that has no form of its own to show an error in. */
export function useAgentChange<Input = void>(change: (input: Input) => Promise<unknown>) {
  return useMutation({ mutationFn: change, onError: useErrorToast(), onSettled: useRefreshAgents() });
}
