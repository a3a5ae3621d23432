import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";

export function useConsent(onGiven?: () => void) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  return useMutation(
    trpc.memory.setConsent.mutationOptions({
      onSuccess(account, { consents }) {
        queryClient.setQueryData(trpc.account.me.queryKey(), account);
        if (consents) onGiven?.();
      },
      onError: useErrorToast(),
    }),
  );
}
