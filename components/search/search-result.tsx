import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { FoundConversation, FoundMessage, Snippet } from "#contracts/search.ts";
import { AppLink } from "../shell/navigation.tsx";
import { useAgent } from "../shell/session.ts";
import { Portrait } from "../ui/portrait.tsx";
import { ShortTime } from "../ui/short-time.tsx";

export function TitleResult({ found: { conversationId, agentId, title } }: { found: FoundConversation }) {
  const agent = useAgent(agentId);
  return (
    <Result href={`/chat/${conversationId}`} agentId={agentId}>
      <span className="block truncate font-medium font-serif">
        <Marked snippet={title} />
      </span>
      <span className="block truncate text-muted text-sm">{agent?.name}</span>
    </Result>
  );
}

export function MessageResult({ found }: { found: FoundMessage }) {
  const t = useTranslations("search");
  const agent = useAgent(found.agentId);
  const speaker = found.speakerName ?? (found.speaker === "user" ? t("you") : agent?.name);
  const chat = [found.title || (speaker !== agent?.name && agent?.name), found.archived && t("archived")];
  return (
    <Result href={`/chat/${found.conversationId}?message=${found.messageId}`} agentId={found.agentId}>
      <span className="flex items-baseline gap-2">
        <span className="max-w-1/2 shrink-0 truncate font-medium font-serif">{speaker}</span>
        <span className="flex-1 truncate text-muted text-sm">{chat.filter(Boolean).join(" · ")}</span>
        <ShortTime iso={found.createdAt} />
      </span>
      <span className="wrap-anywhere line-clamp-3 text-sm leading-6">
        <Marked snippet={found.snippet} />
      </span>
    </Result>
  );
}

function Result({ href, agentId, children }: { href: string; agentId: string; children: ReactNode }) {
  const agent = useAgent(agentId);
  return (
    <li>
      <AppLink href={href} className="flex gap-3 rounded-2xl p-3 hover:bg-ink/5">
        <span className="size-10 shrink-0">{agent && <Portrait agent={agent} className="size-10" />}</span>
        <span className="min-w-0 flex-1">{children}</span>
      </AppLink>
    </li>
  );
}

function Marked({ snippet: { text, matches } }: { snippet: Snippet }) {
  return (
    <>
      {matches.flatMap(([start, end], index) => [
        text.slice(matches[index - 1]?.[1] ?? 0, start),
        <mark key={start} className="rounded bg-accent/20 font-semibold text-ink">
          {text.slice(start, end)}
        </mark>,
      ])}
      {text.slice(matches.at(-1)?.[1] ?? 0)}
    </>
  );
}
