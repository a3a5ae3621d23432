import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect } from "react";
import { useTRPC } from "../api/client.ts";
import { useChatStore } from "../shell/session.ts";
import { CountBadge } from "../ui/count-badge.tsx";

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
  return count > 0 && <CountBadge count={count} label={t("count", { count })} />;
}
