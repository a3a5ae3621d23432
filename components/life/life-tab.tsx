import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { type LifeScope, lifeScopes } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { SpendingChart } from "../spending/spending-chart.tsx";
import { Chips } from "../ui/chips.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { AwaySection } from "./away-section.tsx";
import { BudgetSection } from "./budget-section.tsx";
import { CadenceSection } from "./cadence-section.tsx";
import { JournalSection } from "./journal-section.tsx";
import { PlanList } from "./plan-list.tsx";
import { RoutineSection } from "./routine-section.tsx";

export function LifeTab({ agent }: { agent: AgentView }) {
  const t = useTranslations("life");
  const { id: agentId, name } = agent;
  const [scope, setScope] = useState<LifeScope>("relationship");
  // Quiet hours and the budget's day turn by the clock, of which no event tells.
  const query = useQuery(useTRPC().life.overview.queryOptions({ agentId }, { refetchInterval: 60_000 }));
  const overview = query.data;
  if (!overview) return <LoadProblem query={query} />;
  const life = overview[scope];
  return (
    <div className="space-y-6">
      <Chips
        label={t("show")}
        value={scope}
        options={lifeScopes.map((each) => [each, t(`${each}.name`, { name })] as const)}
        onChange={setScope}
      />
      <div key={scope} className="space-y-10">
        {scope === "relationship" ? <AwaySection agentId={agentId} /> : <RoutineSection agent={agent} />}
        {life && (
          <>
            <CadenceSection agent={agent} overview={overview} life={life} />
            <PlanList agent={agent} life={life} />
            <BudgetSection agentId={agentId} life={life} userDailyTokens={overview.userDailyTokens} />
            <JournalSection agent={agent} scope={scope} />
          </>
        )}
        {scope === "relationship" && (
          <Section title={t("spending")}>
            <SpendingChart agentId={agentId} />
          </Section>
        )}
      </div>
    </div>
  );
}
