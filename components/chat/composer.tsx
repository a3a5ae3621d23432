import { ArrowUp, CircleStop, Feather, Undo2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type KeyboardEvent, useEffect, useEffectEvent } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { limits } from "#contracts/limits.ts";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";
import { Button, IconButton, Spinner } from "../ui/button.tsx";
import { hasTouchKeyboard, isComposing } from "../ui/ime.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { ChatRecipient } from "./settings/chat-route.tsx";
import type { Draft } from "./use-draft.ts";
import { keysOf, shortcuts } from "./use-shortcuts.ts";
import { useSuggestion } from "./use-suggestion.ts";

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
  const loop = useTranslations("loop");
  const { outbox, store } = useSession();
  const showError = useErrorToast();
  const suggestion = useSuggestion(conversationId, draft);
  const { text, inputRef } = draft;
  const writingId = useChatStore((store) => {
    const leaf = store.leaf(conversationId);
    return leaf?.status === "streaming" ? leaf.id : undefined;
  });
  const onlyGreeted = useChatStore((store) => {
    const leaf = store.leaf(conversationId);
    return (
      store.conversation(conversationId)?.leafId === null ||
      (leaf?.parentId === null && leaf.speaker === "agent")
    );
  });
  const excess = text.length - limits.messageCharacters;
  const sendable = text.trim() !== "" && excess <= 0 && !suggestion.isWriting;
  const busy = writingId !== undefined || suggestion.isWriting;

  useEffect(() => {
    if (!hasTouchKeyboard()) inputRef.current?.focus();
  }, [inputRef]);

  function send(): void {
    if (!sendable) return;
    outbox.add(conversationId, text.trim());
    draft.setText("");
    suggestion.forget();
    inputRef.current?.focus();
  }

  function stop(): void {
    suggestion.cancel();
    if (writingId) api.chat.stop.mutate({ messageId: writingId }).then(store.merge, showError);
  }

  // Wherever the focus is, unless a dialog, a menu or an editor has taken the key for itself.
  const stopOnEscape = useEffectEvent((event: globalThis.KeyboardEvent) => {
    if (event.key === shortcuts.stop && !event.defaultPrevented && !event.isComposing) stop();
  });
  useEffect(() => {
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const keys = keysOf(event);
    // A phone's Return adds a line, as it does in every messenger.
    const sends = (keys === shortcuts.send && !hasTouchKeyboard()) || (keys === "Mod+Enter" && text !== "");
    if (!sends && keys !== shortcuts.suggest) return;
    event.preventDefault();
    if (sends) send();
    else if (!busy) suggestion.write();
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
      {suggestion.isWriting && (
        <p role="status" className="flex min-h-8 items-center gap-2 px-3 text-muted text-sm">
          <Spinner />
          {loop("suggesting")}
        </p>
      )}
      {suggestion.hasOwnDraft && !suggestion.isWriting && (
        <Button look="quiet" small icon={Undo2} onClick={suggestion.takeBack}>
          {loop("backToDraft")}
        </Button>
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
            readOnly={suggestion.isWriting}
            aria-label={t("messageTo", { name: agent.name })}
            placeholder={t("messageTo", { name: agent.name })}
            onChange={(event) => draft.setText(event.target.value)}
            onKeyDown={onKeyDown}
            className={`${sized} resize-none outline-none`}
          />
        </div>
        {busy ? (
          <IconButton icon={CircleStop} label={t("stop")} look="secondary" onClick={stop} />
        ) : (
          <IconButton icon={Feather} label={loop("suggest")} onClick={suggestion.write} />
        )}
        {(!busy || sendable) && (
          <IconButton icon={ArrowUp} label={t("send")} look="primary" disabled={!sendable} onClick={send} />
        )}
      </div>
      {excess > 0 ? (
        <p role="alert" className="text-center text-danger text-xs">
          {t("tooLong", { excess: format.number(excess) })}
        </p>
      ) : (
        <p className="truncate text-center text-muted text-xs">
          <ChatRecipient conversationId={conversationId} />
        </p>
      )}
    </div>
  );
}
