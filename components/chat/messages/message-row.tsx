import clsx from "clsx";
import { useTranslations } from "next-intl";
import { memo } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { useChatStore } from "../../shell/session.ts";
import type { ThreadActions } from "../use-thread.ts";
import { AgentMessage } from "./agent-message.tsx";
import { MessageActions } from "./message-actions.tsx";
import { UserBubble } from "./user-bubble.tsx";
import { VersionSteps } from "./version-steps.tsx";

interface MessageRowProps {
  id: string;
  agent: AgentView;
  isLast: boolean;
  found: boolean;
  actions: ThreadActions;
}

export const MessageRow = memo(function MessageRow({ id, agent, isLast, found, actions }: MessageRowProps) {
  const t = useTranslations("loop");
  const message = useChatStore((store) => store.message(id));
  if (!message) return null;
  const props = { message, isLast, actions };
  if (message.deleted) {
    return (
      <div className="flex items-center justify-center gap-1 py-2 text-muted text-xs">
        {t("deletedHere")}
        <VersionSteps message={message} actions={actions} />
      </div>
    );
  }
  return (
    <div
      aria-current={found || undefined}
      className={clsx("-mx-2 rounded-2xl px-2", found && "bg-card ring-2 ring-accent ring-inset")}
    >
      {message.speaker === "user" ? (
        <UserBubble text={message.text} speakerName={message.speakerName} hidden={message.hidden}>
          <MessageActions {...props} />
        </UserBubble>
      ) : (
        <AgentMessage agent={agent} {...props} />
      )}
    </div>
  );
});
