import { useInfiniteQuery } from "@tanstack/react-query";
import { type ApiOutputs, api } from "../api/client.ts";
import type { ChatStore } from "../chat/state/chat-store.ts";

/** Reads the list of conversations, or the archive, into the store. `listMore` is null once all are there. */
export function useConversationPages(
  store: ChatStore,
  archived: boolean,
  firstPage?: ApiOutputs["chat"]["list"],
) {
  const { hasNextPage, fetchNextPage, isSuccess, error } = useInfiniteQuery({
    queryKey: ["conversations", archived],
    staleTime: Infinity,
    initialData: firstPage && { pages: [firstPage], pageParams: [undefined] },
    initialPageParam: undefined as { updatedAt: string; id: string } | undefined,
    async queryFn({ pageParam }) {
      const page = await api.chat.list.query({ cursor: pageParam, archived });
      store.merge(page);
      return page;
    },
    getNextPageParam({ conversations, hasMore }) {
      const last = conversations.at(-1);
      return hasMore && last ? { updatedAt: last.updatedAt, id: last.id } : undefined;
    },
  });
  return { listMore: hasNextPage ? fetchNextPage : null, isSuccess, error };
}
