import { useMutation } from "@tanstack/react-query";
import type { ConversationFields } from "#contracts/chat-requests.ts";
import { api } from "../../api/client.ts";
import { useSession } from "../../shell/session.ts";
import { useErrorToast } from "../../ui/problem-note.tsx";

/** Sends some fields' new values with those that this tab saw in them, so that it overwrites no other tab's work. */
export function updateConversation(
  conversationId: string,
  changes: Partial<ConversationFields>,
  shown: ConversationFields | undefined,
) {
  const seen = Object.fromEntries(Object.entries(shown ?? {}).filter(([field]) => field in changes));
  return api.chat.update.mutate({ conversationId, changes, seen });
}

/** For a control that takes effect at once. */
export function useUpdateConversation(conversationId: string) {
  const { store } = useSession();
  return useMutation({
    mutationFn: (changes: Partial<ConversationFields>) =>
      updateConversation(conversationId, changes, store.conversation(conversationId)),
    onSuccess: store.merge,
    onError: useErrorToast(),
  });
}
