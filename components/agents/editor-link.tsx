import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { AppLink } from "../shell/navigation.tsx";

export function EditorLink({ agent }: { agent: AgentView }) {
  const t = useTranslations("gallery");
  if (agent.gone) return null;
  return (
    <AppLink href={`/agents/${agent.handle}`} className="text-accent text-sm underline underline-offset-2">
      {t("open")}
    </AppLink>
  );
}
