import { queryOptions } from "@tanstack/react-query";
import { api } from "../../api/client.ts";
import type { ChatStore } from "./chat-store.ts";

/** A thread with fewer messages at hand than this reads earlier ones unasked. */
export const fewestShown = 20;

/** Reads the page that ends with `lastId`, or else the last page, into the store. */
export function pageQuery(store: ChatStore, conversationId: string, lastId: string | null) {
  return queryOptions({
    queryKey: ["thread", conversationId, lastId],
    // The store keeps the messages.
    gcTime: 0,
    async queryFn() {
      store.merge(await api.chat.thread.query({ conversationId, lastId: lastId ?? undefined }));
      return null;
    },
  });
}
