import { useEffect } from "react";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";

export function useMarkRead(conversationId: string): void {
  const { store, connected } = useSession();
  const unread = useChatStore(() => store.conversation(conversationId)?.unread);
  useEffect(() => {
    if (!unread || !connected) return;
    const markIfSeen = () => {
      // If it fails the mark stays, which loses nothing.
      if (!document.hidden) api.chat.markRead.mutate({ conversationId }).then(store.merge, () => {});
    };
    markIfSeen();
    document.addEventListener("visibilitychange", markIfSeen);
    return () => document.removeEventListener("visibilitychange", markIfSeen);
  }, [unread, connected, conversationId, store]);
}
