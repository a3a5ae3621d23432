import { CornerDownRight, MessageCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { useChatStore } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import type { ThreadActions } from "./use-thread.ts";

interface ThreadEndProps {
  agent: AgentView;
  conversationId: string;
  actions: ThreadActions;
}

/** The ways on from a thread that ends without a reply, or short of messages that are still kept. */
export function ThreadEnd({ agent: { name }, conversationId, actions }: ThreadEndProps) {
  const t = useTranslations("loop");
  const laterId = useChatStore((store) => store.conversation(conversationId)?.laterId);
  const empty = useChatStore((store) => store.conversation(conversationId)?.leafId === null);
  const unanswered = useChatStore((store) => store.leaf(conversationId)?.speaker === "user");
  if (!laterId && !empty && !unanswered) return null;
  return (
    <div className="space-y-2 py-3 text-center">
      {laterId && <p className="text-muted text-sm">{t("laterKept")}</p>}
      <div className="flex flex-wrap justify-center gap-2">
        {(empty || unanswered) && (
          <Button look="secondary" small icon={MessageCircle} className="max-w-full" onClick={actions.reply}>
            {t(empty ? "askToBegin" : "askToReply", { name })}
          </Button>
        )}
        {laterId && (
          <Button look="secondary" small icon={CornerDownRight} onClick={() => actions.select(laterId)}>
            {t("backToLater")}
          </Button>
        )}
      </div>
    </div>
  );
}
