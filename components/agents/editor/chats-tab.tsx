import { SquarePen } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { Section } from "../../settings/section.tsx";
import { ConversationRow } from "../../shell/conversation-row.tsx";
import { useStartChat } from "../../shell/navigation.tsx";
import { useChatStore, useSession } from "../../shell/session.ts";
import { useConversationPages } from "../../shell/use-conversation-pages.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";

export function ChatsTab({ agent: { id: agentId, handle, name } }: { agent: AgentView }) {
  const t = useTranslations();
  const { listMore, isSuccess, error } = useConversationPages(useSession().store, { agentId });
  const conversations = useChatStore((store) => store.list()).filter((each) => each.agentId === agentId);
  const startChat = useStartChat();
  return (
    <Section title={t("editor.chats.title", { name })} lead={t("editor.chats.lead")}>
      <ul className="space-y-0.5">
        {conversations.map((conversation) => (
          <ConversationRow key={conversation.id} conversation={conversation} />
        ))}
      </ul>
      <ErrorNote error={error} />
      {isSuccess && conversations.length === 0 && <p className="text-muted text-sm">{t("shell.noChats")}</p>}
      <div className="flex flex-wrap gap-2">
        <Button
          look="secondary"
          icon={SquarePen}
          busy={startChat.isPending}
          onClick={() => startChat.mutate(handle)}
        >
          {t("shell.newChat")}
        </Button>
        {listMore && (
          <Button look="quiet" onClick={() => listMore()}>
            {t("shell.olderChats")}
          </Button>
        )}
      </div>
    </Section>
  );
}
