import { ArrowUp, CircleStop } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type KeyboardEvent, useEffect } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { limits } from "#contracts/limits.ts";
import { Recipient } from "../models/recipient.tsx";
import { useChatStore, useSession } from "../shell/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { isComposing } from "../ui/ime.ts";
import type { Draft } from "./use-draft.ts";
import { useReplyActions } from "./use-reply-actions.ts";

const hasTouchKeyboard = () => matchMedia("(pointer: coarse)").matches;

export function Composer({
  agent,
  conversationId,
  draft,
}: {
  agent: AgentView;
  conversationId: string;
  draft: Draft;
}) {
  const t = useTranslations("chat");
  const format = useFormatter();
  const { outbox } = useSession();
  const actions = useReplyActions();
  const { text, inputRef } = draft;
  const writingId = useChatStore((store) => {
    const leaf = store.leaf(conversationId);
    return leaf?.status === "streaming" ? leaf.id : undefined;
  });
  const onlyGreeted = useChatStore((store) => store.leaf(conversationId)?.parentId === null);
  const excess = text.length - limits.messageCharacters;
  const sendable = text.trim() !== "" && excess <= 0;

  useEffect(() => {
    if (!hasTouchKeyboard()) inputRef.current?.focus();
  }, [inputRef]);

  function send(): void {
    if (!sendable) return;
    outbox.add(conversationId, text.trim());
    draft.setText("");
    inputRef.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape" && writingId) actions.stop(writingId);
    // A phone's Return adds a line, as it does in every messenger.
    const sends = event.ctrlKey || event.metaKey || !(event.shiftKey || hasTouchKeyboard());
    if (event.key !== "Enter" || !sends) return;
    event.preventDefault();
    send();
  }

  const sized =
    "col-start-1 row-start-1 max-h-[35dvh] whitespace-pre-wrap py-2 text-base leading-6 wrap-anywhere";
  return (
    <div className="mx-auto w-full max-w-chat space-y-2 px-3 pb-[max(0.5rem,env(safe-area-inset-bottom))] md:px-6">
      {onlyGreeted && !text && (
        <div className="-mx-3 flex gap-2 overflow-x-auto px-3 py-1 md:flex-wrap">
          {agent.conversationStarters.map((line) => (
            <Button key={line} look="secondary" small onClick={() => outbox.add(conversationId, line)}>
              {line}
            </Button>
          ))}
        </div>
      )}
      <div className="flex items-end gap-1 rounded-[1.65rem] border border-edge bg-card py-1.5 ps-5 pe-1.5 shadow-sm focus-within:border-accent">
        <div className="grid min-w-0 flex-1">
          {/* An unseen copy of the text gives the box its height. */}
          <div aria-hidden className={`${sized} invisible overflow-hidden`}>{`${text.slice(0, 4000)} `}</div>
          <textarea
            ref={inputRef}
            name="message"
            rows={1}
            dir="auto"
            value={text}
            aria-label={t("messageTo", { name: agent.name })}
            placeholder={t("messageTo", { name: agent.name })}
            onChange={(event) => draft.setText(event.target.value)}
            onKeyDown={onKeyDown}
            className={`${sized} resize-none outline-none`}
          />
        </div>
        {writingId && (
          <IconButton
            icon={CircleStop}
            label={t("stop")}
            look="secondary"
            onClick={() => actions.stop(writingId)}
          />
        )}
        {(!writingId || sendable) && (
          <IconButton icon={ArrowUp} label={t("send")} look="primary" disabled={!sendable} onClick={send} />
        )}
      </div>
      {excess > 0 ? (
        <p role="alert" className="text-center text-danger text-xs">
          {t("tooLong", { excess: format.number(excess) })}
        </p>
      ) : (
        <p className="truncate text-center text-muted text-xs">
          <Recipient />
        </p>
      )}
    </div>
  );
}
