import clsx from "clsx";
import { Feather } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Portrait } from "../../ui/portrait.tsx";
import { CardText } from "../card-html/card-text.tsx";
import { Prose } from "../prose/prose.tsx";
import { MessageActions, type MessageProps } from "./message-actions.tsx";
import { ReplyEnding } from "./reply-ending.tsx";
import { useSwipeGesture } from "./use-swipe-gesture.ts";

const ReplyPlans = dynamic(() => import("../../life/reply-plans.tsx").then((module) => module.ReplyPlans), {
  ssr: false,
});

export function AgentMessage({ agent, ...props }: MessageProps & { agent: AgentView }) {
  const t = useTranslations("chat");
  const life = useTranslations("life");
  const { message, isLast, actions } = props;
  const { speakerName } = message;
  const name = speakerName ?? agent.name;
  const streaming = message.status === "streaming";
  const gesture = useSwipeGesture((by) => actions.swipe(message, by));
  const Text = agent.usesHtml ? CardText : Prose;
  return (
    <article
      aria-label={name}
      aria-busy={streaming}
      className="group flex gap-3.5 pt-1"
      {...(isLast && !streaming && gesture)}
    >
      {speakerName ? (
        <span
          aria-hidden
          className="grid size-9 shrink-0 place-items-center rounded-full bg-tint font-serif max-sm:hidden"
        >
          {[...speakerName][0]}
        </span>
      ) : (
        <Portrait agent={agent} emotion={message.presentation?.emotion} className="size-9 max-sm:hidden" />
      )}
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex items-center gap-2">
          <p
            className={clsx("truncate font-medium font-serif", message.hidden ? "text-muted" : "text-accent")}
          >
            {name}
          </p>
          {message.proactive && (
            <p className="flex shrink-0 items-center gap-1 rounded-full bg-tint px-2 py-0.5 text-xs">
              <Feather className="size-3 text-accent" />
              {life("wroteFirst")}
            </p>
          )}
        </div>
        {message.reasoning && (
          <Disclosure summary={t(streaming && !message.text ? "thinking" : "thoughts")}>
            <p className="wrap-anywhere mb-2 whitespace-pre-wrap border-s-2 ps-3 text-muted text-sm">
              {message.reasoning}
            </p>
          </Disclosure>
        )}
        {message.text && (
          <div
            className={clsx(
              message.hidden && "rounded-2xl border border-edge border-dashed px-4 py-2 text-muted",
            )}
          >
            <Text text={message.text} streaming={streaming} />
          </div>
        )}
        {streaming ? (
          <WritingDots label={t("isWriting", { name })} still={message.text !== ""} />
        ) : (
          <>
            <ReplyEnding {...props} />
            {message.hasHooks && <ReplyPlans agent={agent} messageId={message.id} />}
            <MessageActions {...props} />
          </>
        )}
      </div>
    </article>
  );
}

/** Once words are coming they show the progress, and the dots need not cost a frame sixty times a second. */
function WritingDots({ label, still }: { label: string; still: boolean }) {
  return (
    <div role="img" aria-label={label} className="flex h-8 items-center gap-1">
      {[0, 160, 320].map((delay) => (
        <span
          key={delay}
          className={clsx("size-1.5 rounded-full bg-accent", still ? "opacity-50" : "animate-think")}
          style={{ animationDelay: `${delay}ms` }}
        />
      ))}
    </div>
  );
}
