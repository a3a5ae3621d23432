import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { NoticeBar } from "../ui/notice-bar.tsx";
import { useAgentChange } from "./use-agent-change.ts";

/** Above a conversation whose agent has left the library. */
export function GoneNotice({ agent: { id, name, gone } }: { agent: AgentView }) {
  const t = useTranslations("gallery.gone");
  const keep = useAgentChange(() => api.agents.keep.mutate({ agentId: id }));
  if (!gone) return null;
  return (
    <NoticeBar>
      {t(`${gone}.notice`, { name })}
      <Button look="secondary" small busy={keep.isPending} onClick={() => keep.mutate()}>
        {t(`${gone}.keep`)}
      </Button>
    </NoticeBar>
  );
}
