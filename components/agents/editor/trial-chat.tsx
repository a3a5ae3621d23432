import { useMutation } from "@tanstack/react-query";
import { RotateCcw, X } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { v7 as newId } from "uuid";
import type { AgentView } from "#contracts/agent-view.ts";
import { api } from "../../api/client.ts";
import { Composer } from "../../chat/composer.tsx";
import { ReplyAnnouncer } from "../../chat/reply-announcer.tsx";
import { Thread } from "../../chat/thread.tsx";
import { useDraft } from "../../chat/use-draft.ts";
import { useThread } from "../../chat/use-thread.ts";
import { useSession } from "../../shell/session.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Portrait } from "../../ui/portrait.tsx";
import { useErrorToast } from "../../ui/problem-note.tsx";

interface TrialChatProps {
  agent: AgentView;
  version: number;
  unsaved: boolean;
  /** For screens too narrow to hold it beside the editor. */
  onClose(): void;
}

export function TrialChat({ agent, version, unsaved, onClose }: TrialChatProps) {
  const t = useTranslations("editor.trial");
  const { store } = useSession();
  const locale = useLocale();
  const [conversationId, setConversationId] = useState<string>();
  const start = useMutation({
    async mutationFn() {
      const id = newId();
      store.merge(await api.chat.start.mutate({ id, agentHandle: agent.handle, locale, trial: true }));
      setConversationId(id);
    },
    onError: useErrorToast(),
  });
  return (
    <>
      <div className="flex shrink-0 items-center gap-1 border-b py-2.5 ps-4 pe-2">
        <div className="min-w-0 flex-1">
          <h2 className="font-serif text-lg">{t("title")}</h2>
          <p className={unsaved ? "font-medium text-accent text-xs" : "text-muted text-xs"}>
            {t(unsaved ? "saveFirst" : "speaksWith", { version })}
          </p>
        </div>
        {conversationId && (
          <IconButton
            icon={RotateCcw}
            label={t("restart")}
            disabled={start.isPending}
            onClick={() => start.mutate()}
          />
        )}
        <span className="flex xl:hidden">
          <IconButton icon={X} label={t("close")} onClick={onClose} />
        </span>
      </div>
      {conversationId ? (
        <Conversation key={conversationId} agent={agent} conversationId={conversationId} />
      ) : (
        <div className="m-auto flex max-w-72 flex-col items-center gap-4 p-6 text-center">
          <Portrait agent={agent} className="size-24" />
          <p className="wrap-anywhere text-muted text-sm">{t("lead", { name: agent.name })}</p>
          <Button look="secondary" busy={start.isPending} onClick={() => start.mutate()}>
            {t("start")}
          </Button>
        </div>
      )}
    </>
  );
}

function Conversation(props: { agent: AgentView; conversationId: string }) {
  const thread = useThread(props.conversationId);
  const draft = useDraft(props.conversationId);
  return (
    <>
      <Thread {...props} thread={thread} draft={draft} />
      <Composer {...props} draft={draft} />
      <ReplyAnnouncer {...props} />
    </>
  );
}
