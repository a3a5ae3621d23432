import { useQuery } from "@tanstack/react-query";
import { CalendarClock, Plus, Repeat } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import type { HookView } from "#contracts/hook.ts";
import type { LifeView } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { Rows, Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { CancelPlanButton } from "./cancel-plan-button.tsx";
import { PlanDialog } from "./plan-dialog.tsx";
import { PlanNotes } from "./plan-notes.tsx";
import { useTiming } from "./use-timing.ts";

export function PlanList({ agent, life: { scope, cadence } }: { agent: AgentView; life: LifeView }) {
  const t = useTranslations("life.plans");
  const timingOf = useTiming();
  const query = useQuery(useTRPC().life.hooks.queryOptions({ agentId: agent.id, scope }));
  const [editing, setEditing] = useState<{ hook?: HookView }>();
  return (
    <Section title={t("title")}>
      <LoadProblem query={query} />
      {cadence === "off" && Boolean(query.data?.length) && (
        <p className="rounded-2xl bg-tint px-4 py-3 text-sm">{t("whileOff")}</p>
      )}
      <Rows empty={t(`empty.${scope}`, { name: agent.name })}>
        {query.data?.map((hook) => {
          const Icon = hook.trigger.type === "weekly" ? Repeat : CalendarClock;
          return (
            <li key={hook.id} className="flex flex-wrap items-center justify-end gap-x-3 gap-y-1 px-4 py-3">
              <div className="flex min-w-52 flex-1 gap-3">
                <Icon className="mt-1 size-4 shrink-0 text-accent" />
                <div className="min-w-0">
                  <p className="wrap-anywhere font-medium">{hook.reason}</p>
                  <p className="text-muted text-sm first-letter:uppercase">{timingOf(hook)}</p>
                  <PlanNotes hook={hook} />
                </div>
              </div>
              <div className="-me-2 flex">
                <Button
                  look="quiet"
                  small
                  aria-label={t("rescheduleThis", { reason: hook.reason })}
                  onClick={() => setEditing({ hook })}
                >
                  {t("reschedule")}
                </Button>
                <CancelPlanButton hook={hook} />
              </div>
            </li>
          );
        })}
      </Rows>
      {scope === "relationship" && (
        <Button look="secondary" small icon={Plus} onClick={() => setEditing({})}>
          {t("add")}
        </Button>
      )}
      {editing && (
        <PlanDialog agent={agent} scope={scope} hook={editing.hook} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
