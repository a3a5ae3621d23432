import { useTranslations } from "next-intl";
import { memo } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { useChatStore } from "../shell/session.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { MessageActions } from "./message-actions.tsx";
import { Prose } from "./prose/prose.tsx";
import { ReplyEnding } from "./reply-ending.tsx";
import { UserBubble } from "./user-bubble.tsx";

interface MessageRowProps {
  id: string;
  agent: AgentView;
  isLast: boolean;
}

export const MessageRow = memo(function MessageRow({ id, agent, isLast }: MessageRowProps) {
  const t = useTranslations("chat");
  const message = useChatStore((store) => store.message(id));
  if (!message) return null;
  if (message.speaker === "user") {
    return (
      <UserBubble text={message.text}>
        <MessageActions message={message} isLast={false} />
      </UserBubble>
    );
  }
  const streaming = message.status === "streaming";
  return (
    <article aria-label={agent.name} aria-busy={streaming} className="group flex gap-3.5 pt-1">
      <Portrait agent={agent} emotion={message.presentation?.emotion} className="size-9 max-sm:hidden" />
      <div className="min-w-0 flex-1 space-y-1">
        <p className="font-medium font-serif text-accent">{agent.name}</p>
        {message.reasoning && (
          <Disclosure summary={t(streaming && !message.text ? "thinking" : "thoughts")}>
            <p className="wrap-anywhere mb-2 whitespace-pre-wrap border-s-2 ps-3 text-muted text-sm">
              {message.reasoning}
            </p>
          </Disclosure>
        )}
        {message.text && <Prose text={message.text} streaming={streaming} />}
        {streaming ? (
          <WritingDots label={t("isWriting", { name: agent.name })} />
        ) : (
          <>
            <ReplyEnding message={message} isLast={isLast} />
            <div className="-ms-2 flex min-h-8 items-center">
              <MessageActions message={message} isLast={isLast} />
            </div>
          </>
        )}
      </div>
    </article>
  );
});

function WritingDots({ label }: { label: string }) {
  return (
    <div role="img" aria-label={label} className="flex h-8 items-center gap-1">
      {[0, 160, 320].map((delay) => (
        <span
          key={delay}
          className="size-1.5 animate-think rounded-full bg-accent"
          style={{ animationDelay: `${delay}ms` }}
        />
      ))}
    </div>
  );
}
