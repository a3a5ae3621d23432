import { Archive as ArchiveIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { ConversationRow } from "./conversation-row.tsx";
import { useChatStore, useSession } from "./session.ts";
import { useConversationPages } from "./use-conversation-pages.ts";

/** Archived conversations, which are read only when it is opened. */
export function Archive() {
  const t = useTranslations("loop");
  const [open, setOpen] = useState(false);
  return (
    <div className="py-2">
      <Button
        look="quiet"
        small
        icon={ArchiveIcon}
        aria-expanded={open}
        className="w-full"
        onClick={() => setOpen(!open)}
      >
        {t("archiveList")}
      </Button>
      {open && <ArchivedRows />}
    </div>
  );
}

function ArchivedRows() {
  const t = useTranslations();
  const { listMore, isSuccess, error } = useConversationPages(useSession().store, { archived: true });
  const conversations = useChatStore((store) => store.list(true));
  return (
    <>
      <ul aria-label={t("loop.archiveList")} className="space-y-0.5 pt-1">
        {conversations.map((conversation) => (
          <ConversationRow key={conversation.id} conversation={conversation} />
        ))}
      </ul>
      <ErrorNote error={error} />
      {isSuccess && conversations.length === 0 && (
        <p className="px-4 py-2 text-center text-muted text-sm">{t("loop.archiveEmpty")}</p>
      )}
      {listMore && (
        <Button look="quiet" small className="my-2 w-full" onClick={() => listMore()}>
          {t("shell.olderChats")}
        </Button>
      )}
    </>
  );
}
