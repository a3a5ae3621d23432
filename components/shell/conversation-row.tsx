import { useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { memo } from "react";
import type { Conversation } from "#contracts/conversation.ts";
import { fewestShown, pageQuery } from "../chat/state/page-query.ts";
import { CountBadge } from "../ui/count-badge.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import { AppLink } from "./navigation.tsx";
import { useAgent, useChatStore, useSession } from "./session.ts";

export const ConversationRow = memo(function ConversationRow({
  conversation,
}: {
  conversation: Conversation;
}) {
  const t = useTranslations("shell");
  const agent = useAgent(conversation.agentId);
  const writing = useChatStore((store) => store.leaf(conversation.id)?.status === "streaming");
  const href = `/chat/${conversation.id}`;
  const open = usePathname() === href;
  const { store } = useSession();
  const queryClient = useQueryClient();
  if (!agent) return null;

  // So that the server reads while the button comes up and the screen is drawn.
  function readAhead(): void {
    const { ids, missingId } = store.branch(conversation.id);
    if (missingId === null || ids.length >= fewestShown) return;
    void queryClient.prefetchQuery(pageQuery(store, conversation.id, missingId));
  }
  return (
    <li>
      <AppLink
        href={href}
        onMouseDown={readAhead}
        aria-current={open ? "page" : undefined}
        className={clsx(
          "flex items-center gap-3 rounded-2xl px-3 py-2.5",
          open ? "bg-card shadow-xs" : "hover:bg-ink/5",
        )}
      >
        <Portrait agent={agent} className="size-11" />
        <span className="min-w-0 flex-1">
          <span className="flex items-baseline justify-between gap-2">
            <span className="truncate font-medium font-serif">{conversation.title || agent.name}</span>
            <ShortTime iso={conversation.updatedAt} />
          </span>
          <span className="flex items-center gap-2">
            {/* Laid out from the right, so that it is the start that is cut off. */}
            <span
              dir="rtl"
              className={clsx("flex-1 truncate text-left text-sm", writing ? "text-accent" : "text-muted")}
            >
              <bdi>{writing ? t("writing") : conversation.preview}</bdi>
            </span>
            {conversation.unread > 0 && !open && (
              <CountBadge count={conversation.unread} label={t("unread", { count: conversation.unread })} />
            )}
          </span>
        </span>
      </AppLink>
    </li>
  );
});
