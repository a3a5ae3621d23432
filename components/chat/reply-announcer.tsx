import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { plainWords } from "#contracts/plain-words.ts";
import { useChatStore } from "../shell/session.ts";

/** Reads a reply to screen readers once it is whole. Word by word it would be noise. */
export function ReplyAnnouncer({ agent, conversationId }: { agent: AgentView; conversationId: string }) {
  const t = useTranslations("chat");
  const announcement = useChatStore((store) => {
    const leaf = store.leaf(conversationId);
    return leaf?.status === "streaming" ? t("isWriting", { name: agent.name }) : plainWords(leaf?.text ?? "");
  });
  return (
    <p aria-live="polite" className="sr-only">
      {announcement}
    </p>
  );
}
