import { Coffee, Moon, Sun, Sunrise } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { cadences, type LifeOverview, type LifeView, paces } from "#contracts/life.ts";
import { Section } from "../settings/section.tsx";
import { ChoiceCards } from "../ui/choice-cards.tsx";
import { inLargestUnit } from "./durations.ts";
import { LifeTerms } from "./life-terms.tsx";
import { NotificationsLink } from "./notifications-link.tsx";
import { StandstillNote } from "./standstill-note.tsx";
import { useConfigureLife } from "./use-configure-life.ts";

const icons = { off: Moon, low: Coffee, medium: Sunrise, high: Sun };

interface CadenceSectionProps {
  agent: AgentView;
  overview: LifeOverview;
  life: LifeView;
}

export function CadenceSection({ agent, overview, life }: CadenceSectionProps) {
  const t = useTranslations("life");
  const configure = useConfigureLife();
  const { name } = agent;
  const { scope } = life;
  const cadence = (configure.isPending && configure.variables.cadence) || life.cadence;
  const paceOf = (minutes: number) => t("pace", inLargestUnit(minutes));
  return (
    <Section title={t(`${scope}.title`, { name })} lead={t(`${scope}.lead`, { name })}>
      <ChoiceCards
        legend={t("cadence")}
        choices={cadences.map((value) => ({ value, name: t(`cadences.${value}`), icon: icons[value] }))}
        chosen={cadence}
        onChoose={(chosen) => configure.mutate({ agentId: agent.id, scope, cadence: chosen })}
      />
      <div className="space-y-1.5 rounded-2xl border bg-card p-4">
        <p aria-live="polite" className="pb-1 text-sm">
          {cadence === "off"
            ? t(`${scope}.off`, { name })
            : t(`${scope}.on`, { name, pace: paceOf(paces[cadence].everyMinutes) })}
        </p>
        <LifeTerms overview={overview} life={life} />
        {cadence !== "off" && scope === "relationship" && <NotificationsLink name={name} />}
      </div>
      {life.cadence !== "off" && <StandstillNote agent={agent} life={life} />}
    </Section>
  );
}
