import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";

const fewestShown = 20;

/** The branch in view, read a page at a time from its end. */
export function useThread(conversationId: string) {
  const { store } = useSession();
  const known = useChatStore(() => store.conversation(conversationId) !== undefined);
  const { ids, missingId } = useChatStore(() => store.branch(conversationId));
  const [wantedId, setWantedId] = useState<string | null>(null);
  const page = useQuery({
    queryKey: ["thread", conversationId, missingId],
    enabled: !known || (missingId !== null && (ids.length < fewestShown || wantedId === missingId)),
    // The store keeps the messages.
    gcTime: 0,
    async queryFn() {
      store.merge(await api.chat.thread.query({ conversationId, lastId: missingId ?? undefined }));
      return null;
    },
  });
  return {
    ids,
    hasEarlier: missingId !== null,
    readEarlier: () => setWantedId(missingId),
    error: page.isFetching ? null : page.error,
    retry: () => void page.refetch(),
  };
}

export type ThreadState = ReturnType<typeof useThread>;
