import { ArrowDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { Virtualizer } from "virtua";
import type { AgentView } from "#contracts/agent-view.ts";
import { useSession } from "../shell/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { MessageRow } from "./message-row.tsx";
import { UnsentRow } from "./unsent-row.tsx";
import type { Draft } from "./use-draft.ts";
import { useFollowBottom } from "./use-follow-bottom.ts";
import type { ThreadState } from "./use-thread.ts";

const headPx = 56;
const readAheadPx = 800;

interface ThreadProps {
  agent: AgentView;
  conversationId: string;
  thread: ThreadState;
  draft: Draft;
}

export function Thread({ agent, conversationId, thread, draft }: ThreadProps) {
  const t = useTranslations("chat");
  const { outbox } = useSession();
  const { ids } = thread;
  const allUnsent = useSyncExternalStore(outbox.subscribe, outbox.all, outbox.all);
  const unsent = allUnsent.filter((message) => message.conversationId === conversationId);
  const scrollerRef = useRef<HTMLElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);
  const { away, goToBottom } = useFollowBottom(scrollerRef, contentRef);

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

  const newestUnsentId = unsent.at(-1)?.id;
  useEffect(() => {
    if (newestUnsentId) goToBottom();
  }, [newestUnsentId, goToBottom]);

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scrollerRef}
        aria-label={t("thread", { name: agent.name })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="h-full overflow-y-auto overscroll-contain -outline-offset-2 [overflow-anchor:none]"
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
            scrollRef={scrollerRef}
            data={ids}
            shift={prepending}
            startMargin={headPx}
            bufferSize={400}
            onScroll={(offset) => setNearTop(offset < readAheadPx)}
          >
            {(id, index) => <MessageRow key={id} id={id} agent={agent} isLast={index === ids.length - 1} />}
          </Virtualizer>
          {unsent.map((message) => (
            <UnsentRow key={message.id} unsent={message} draft={draft} />
          ))}
        </div>
      </section>
      {away && (
        <IconButton
          icon={ArrowDown}
          label={t("toLatest")}
          look="secondary"
          onClick={goToBottom}
          className="absolute inset-x-0 bottom-3 mx-auto animate-arrive shadow-md"
        />
      )}
    </div>
  );
}
