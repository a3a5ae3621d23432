import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { AppLink } from "../shell/navigation.tsx";
import { useChatStore } from "../shell/session.ts";
import { lifeTabHref } from "./life-tab-href.ts";
import { useGlance } from "./use-glance.ts";

const PlanGlance = dynamic(() => import("./plan-glance.tsx").then((module) => module.PlanGlance));

/** The part of an agent's panel that says what it has planned. */
export function LifeFact({ agent, conversationId }: { agent: AgentView; conversationId: string }) {
  const t = useTranslations("life.panel");
  const { name } = agent;
  const glance = useGlance(conversationId);
  const isCompanion = useChatStore((store) => store.conversation(conversationId)?.kind === "companion");
  if (!isCompanion) return <p className="text-muted">{t("notHere", { name })}</p>;
  const isOff = glance?.cadence === "off";
  const hooks = glance?.hooks ?? [];
  return (
    <>
      {hooks.length > 0 ? (
        <PlanGlance hooks={hooks} isOff={isOff} />
      ) : (
        <p className="min-h-5 text-muted">{glance && t(isOff ? "off" : "on", { name })}</p>
      )}
      {!agent.gone && (
        <AppLink href={lifeTabHref(agent)} className="inline-block py-1 text-accent underline">
          {t(isOff ? "turnOn" : "open", { name })}
        </AppLink>
      )}
    </>
  );
}
