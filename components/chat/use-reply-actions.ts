import { useMutation } from "@tanstack/react-query";
import { v7 as newId } from "uuid";
import type { ChatState } from "#contracts/conversation.ts";
import { api } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { useErrorToast } from "../ui/problem-note.tsx";

export function useReplyActions() {
  const { store } = useSession();
  const { mutate, isPending } = useMutation({
    mutationFn: (call: () => Promise<ChatState>) => call(),
    onSuccess: store.merge,
    onError: useErrorToast(),
  });
  return {
    isPending,
    retry: (messageId: string) => mutate(() => api.chat.retry.mutate({ id: newId(), messageId })),
    continue: (messageId: string) => mutate(() => api.chat.continue.mutate({ id: newId(), messageId })),
    stop: (messageId: string) => mutate(() => api.chat.stop.mutate({ messageId })),
    select: (messageId: string) => mutate(() => api.chat.selectBranch.mutate({ messageId })),
  };
}
