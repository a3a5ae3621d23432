import { useInfiniteQuery } from "@tanstack/react-query";
import type { ListRequest } from "#contracts/chat-requests.ts";
import { type ApiOutputs, api } from "../api/client.ts";
import type { ChatStore } from "../chat/state/chat-store.ts";

/** Reads a list of conversations into the store. `listMore` is null once all are there. */
export function useConversationPages(
  store: ChatStore,
  filter: Omit<ListRequest, "cursor">,
  firstPage?: ApiOutputs["chat"]["list"],
) {
  const { hasNextPage, fetchNextPage, isSuccess, error } = useInfiniteQuery({
    queryKey: ["conversations", filter],
    staleTime: Infinity,
    initialData: firstPage && { pages: [firstPage], pageParams: [undefined] },
    initialPageParam: undefined as { updatedAt: string; id: string } | undefined,
    async queryFn({ pageParam }) {
      const page = await api.chat.list.query({ cursor: pageParam, ...filter });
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
