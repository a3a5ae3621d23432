import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { useTRPC } from "../api/client.ts";
import { useChatStore } from "../shell/session.ts";

export function useInboxCount() {
  // The event stream says when it changes.
  return useQuery(useTRPC().inbox.count.queryOptions(undefined, { staleTime: 60_000 })).data;
}

/** The badge in the sidebar, which is on every screen and so also keeps the inbox in step with the chats. */
export function InboxCount() {
  const t = useTranslations("inbox");
  const queryClient = useQueryClient();
  const { requests = 0, notices = 0, followsChats } = useInboxCount() ?? {};
  const conversations = useChatStore((store) => store.list());
  useEffect(() => {
    if (followsChats && conversations) void queryClient.invalidateQueries({ queryKey: [["inbox"]] });
  }, [followsChats, conversations, queryClient]);
  const count = requests + notices;
  return (
    count > 0 && (
      <span className="ms-auto min-w-5 rounded-full bg-accent px-1.5 text-center text-on-accent text-xs leading-5">
        <span aria-hidden>{count}</span>
        <span className="sr-only">{t("count", { count })}</span>
      </span>
    )
  );
}
