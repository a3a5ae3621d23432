import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { GoneNotice } from "../agents/gone-notice.tsx";
import { problemOf } from "../api/problem.ts";
import { useFreshLife } from "../life/use-fresh-life.ts";
import { MemoryOffer } from "../memory/memory-offer.tsx";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { useAgent, useChatStore } from "../shell/session.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { AgentPanel } from "./agent-panel.tsx";
import { ChatHeader } from "./chat-header.tsx";
import { Composer } from "./composer.tsx";
import { ReplyAnnouncer } from "./reply-announcer.tsx";
import { useDeleteConversation } from "./settings/use-delete-conversation.ts";
import { Thread } from "./thread.tsx";
import { useDraft } from "./use-draft.ts";
import { useLinkedMessage } from "./use-linked-message.ts";
import { useMarkRead } from "./use-mark-read.ts";
import { useShortcuts } from "./use-shortcuts.ts";
import { useThread } from "./use-thread.ts";
import { WayBackNotice } from "./way-back-notice.tsx";

const ShortcutSheet = dynamic(() => import("./shortcut-sheet.tsx").then((module) => module.ShortcutSheet));
const Dialog = dynamic(() => import("../ui/dialog.tsx").then((module) => module.Dialog));

interface ConversationScreenProps {
  conversationId: string;
  panelFolded: boolean;
  onFoldPanel(): void;
}

export function ConversationScreen({ conversationId, panelFolded, onFoldPanel }: ConversationScreenProps) {
  const t = useTranslations();
  const agent = useAgent(useChatStore((store) => store.conversation(conversationId)?.agentId));
  const thread = useThread(conversationId);
  const draft = useDraft(conversationId);
  const [sheetOpen, setSheetOpen] = useState(false);
  const [helpOpen, setHelpOpen] = useState(false);
  const deleted = useChatStore((store) => store.conversation(conversationId)?.deleted);
  const { restore } = useDeleteConversation(conversationId);
  useMarkRead(conversationId);
  useFreshLife(conversationId);
  useLinkedMessage(thread);
  useShortcuts(conversationId, thread, draft, () => setHelpOpen(true));

  if (deleted) {
    return (
      <EmptyState title={t("loop.chatDeleted")} hint={t("loop.chatDeletedHint")}>
        <Button onClick={restore}>{t("loop.restore")}</Button>
        <BackToChats />
      </EmptyState>
    );
  }

  if (!agent && thread.error && ["NOT_FOUND", "BAD_INPUT"].includes(problemOf(thread.error).code)) {
    return (
      <EmptyState title={t("chat.missingTitle")} hint={t("chat.missingHint")}>
        <ButtonLink href="/">{t("pages.home")}</ButtonLink>
      </EmptyState>
    );
  }

  const loadError = thread.error && (
    <div className="mx-auto w-full max-w-2xl p-4">
      <ErrorNote error={thread.error}>
        <Button look="secondary" small onClick={thread.retry}>
          {t("common.tryAgain")}
        </Button>
      </ErrorNote>
    </div>
  );
  if (!agent) {
    return (
      <div className="flex-1 p-4">
        <BackToChats />
        {loadError}
      </div>
    );
  }

  const about = t("panel.about", { name: agent.name });
  const panel = (
    <AgentPanel
      agent={agent}
      conversationId={conversationId}
      onLeave={() => setSheetOpen(false)}
      onReveal={(messageId) => {
        setSheetOpen(false);
        thread.actions.reveal(messageId);
      }}
      onUnpin={(messageId) => thread.actions.mark({ messageId, pinned: false })}
    />
  );
  return (
    <>
      <div className="flex min-w-0 flex-1 flex-col">
        <ChatHeader
          agent={agent}
          conversationId={conversationId}
          panelFolded={panelFolded}
          onFoldPanel={onFoldPanel}
          onHelp={() => setHelpOpen(true)}
          onOpenSheet={() => setSheetOpen(true)}
        />
        {agent.gone && <GoneNotice agent={agent} />}
        <MemoryOffer agent={agent} conversationId={conversationId} />
        <WayBackNotice thread={thread} />
        {loadError}
        <Thread agent={agent} conversationId={conversationId} thread={thread} draft={draft} />
        <Composer agent={agent} conversationId={conversationId} draft={draft} />
        <ReplyAnnouncer agent={agent} conversationId={conversationId} />
      </div>
      {!panelFolded && (
        <aside aria-label={about} className="hidden w-80 shrink-0 overflow-y-auto border-s bg-shelf xl:block">
          {panel}
        </aside>
      )}
      {helpOpen && <ShortcutSheet onClose={() => setHelpOpen(false)} />}
      {sheetOpen && (
        <Dialog title={about} placement="side" bare onClose={() => setSheetOpen(false)}>
          {panel}
        </Dialog>
      )}
    </>
  );
}
