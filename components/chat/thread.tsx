import { ArrowDown } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { AgentView } from "#contracts/agent-view.ts";
import { useSession } from "../shell/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { hasTouchKeyboard } from "../ui/ime.ts";
import { MessageRow } from "./messages/message-row.tsx";
import { UnsentRow } from "./messages/unsent-row.tsx";
import type { Spot } from "./state/thread-actions.ts";
import { ThreadEnd } from "./thread-end.tsx";
import type { Draft } from "./use-draft.ts";
import { useFollowBottom } from "./use-follow-bottom.ts";
import type { ThreadState } from "./use-thread.ts";

const MessageEditor = dynamic(() =>
  import("./messages/message-editor.tsx").then((module) => module.MessageEditor),
);
const WhyDialog = dynamic(() => import("../why/why-dialog.tsx").then((module) => module.WhyDialog));

const headPx = 56;
const readAheadPx = 800;
/** These are drawn at once. The list itself would draw them only after it had scrolled there. */
const lastRows = 4;

interface ThreadProps {
  agent: AgentView;
  conversationId: string;
  thread: ThreadState;
  draft: Draft;
}

export function Thread({ agent, conversationId, thread, draft }: ThreadProps) {
  const t = useTranslations("chat");
  const loop = useTranslations("loop");
  const { outbox, store } = useSession();
  const { ids, hasLater, spot, editing, actions } = thread;
  const allUnsent = useSyncExternalStore(outbox.subscribe, outbox.all, outbox.all);
  const unsent = allUnsent.filter((message) => message.conversationId === conversationId);
  const scrollerRef = useRef<HTMLElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);
  const listRef = useRef<VirtualizerHandle>(null);
  const { away, goToBottom, letGo } = useFollowBottom(scrollerRef, contentRef, !hasLater);

  // The list holds its place by its end while earlier messages are put in front, and by its start otherwise.
  const firstShown = useRef<string>(undefined);
  const prepending =
    firstShown.current !== undefined && firstShown.current !== ids[0] && ids.includes(firstShown.current);
  useLayoutEffect(() => {
    firstShown.current = ids[0];
  }, [ids]);

  const [nearTop, setNearTop] = useState(false);
  const readEarlier = useEffectEvent(thread.readEarlier);
  useEffect(() => {
    if (away && nearTop) readEarlier();
  }, [away, nearTop]);

  function onScroll(offset: number): void {
    setNearTop(offset < readAheadPx);
    const list = listRef.current;
    if (hasLater && list && list.scrollSize - offset - list.viewportSize < readAheadPx) thread.readLater();
  }

  const goTo = useEffectEvent((spot: Spot) => {
    if (spot.at === "latest") return goToBottom();
    letGo();
    const index = ids.indexOf(spot.messageId);
    if (index >= 0)
      listRef.current?.scrollToIndex(index, { align: spot.at === "found" ? "center" : "nearest" });
  });
  useLayoutEffect(() => {
    if (spot) goTo(spot);
  }, [spot]);

  const newestUnsentId = unsent.at(-1)?.id;
  useEffect(() => {
    if (newestUnsentId) actions.toLatest();
  }, [newestUnsentId, actions]);

  const editedIndex = editing ? ids.indexOf(editing.id) : -1;
  const endRows = away ? [] : Array.from({ length: lastRows }, (_, back) => ids.length - 1 - back);
  const keptRows = [editedIndex, ...endRows].filter((index) => index >= 0);
  const isEditing = editing !== null;
  useEffect(() => {
    if (!isEditing) return;
    // Or a keyboard that comes up would carry the editor out of sight.
    letGo();
    return () => {
      if (!hasTouchKeyboard()) draft.inputRef.current?.focus();
    };
  }, [isEditing, letGo, draft.inputRef]);

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scrollerRef}
        aria-label={t("thread", { name: agent.name })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="h-full overflow-x-hidden overflow-y-auto overscroll-contain -outline-offset-2 [overflow-anchor:none]"
      >
        <div ref={contentRef} className="mx-auto max-w-chat px-4 pb-2 md:px-6">
          <div className="grid place-items-center text-center text-muted text-xs" style={{ height: headPx }}>
            {thread.hasEarlier ? (
              <Button look="quiet" small onClick={thread.readEarlier}>
                {t("earlier")}
              </Button>
            ) : (
              t("beginning", { name: agent.name })
            )}
          </div>
          <Virtualizer
            ref={listRef}
            scrollRef={scrollerRef}
            data={ids}
            shift={prepending}
            startMargin={headPx}
            bufferSize={400}
            keepMounted={keptRows}
            onScroll={onScroll}
          >
            {(id, index) =>
              id === editing?.id ? (
                <MessageEditor key={`edit ${id}`} message={editing} actions={actions} />
              ) : (
                <MessageRow
                  // Its versions share a key, so that the focus stays on the arrow that steps through them.
                  key={store.message(id)?.parentId ?? conversationId}
                  id={id}
                  agent={agent}
                  isLast={index === ids.length - 1 && !hasLater}
                  found={spot?.at === "found" && spot.messageId === id}
                  actions={actions}
                />
              )
            }
          </Virtualizer>
          {hasLater && (
            <Button look="quiet" small className="my-3 w-full" onClick={thread.readLater}>
              {loop("later")}
            </Button>
          )}
          {editing && editedIndex < 0 && (
            <MessageEditor key={editing.id} message={editing} actions={actions} adrift />
          )}
          {!hasLater && unsent.length === 0 && (
            <ThreadEnd agent={agent} conversationId={conversationId} actions={actions} />
          )}
          {unsent.map((message) => (
            <UnsentRow key={message.id} unsent={message} draft={draft} />
          ))}
        </div>
      </section>
      {(away || hasLater) && (
        <IconButton
          icon={ArrowDown}
          label={t("toLatest")}
          look="secondary"
          onClick={actions.toLatest}
          className="absolute inset-x-0 bottom-3 mx-auto animate-arrive shadow-md"
        />
      )}
      {thread.explainedId && (
        <WhyDialog messageId={thread.explainedId} onClose={() => actions.explain(null)} />
      )}
    </div>
  );
}
