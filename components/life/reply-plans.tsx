import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ArrowRightLeft, CalendarCheck, CalendarClock, CalendarOff, type LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { HookState, HookView } from "#contracts/hook.ts";
import { useTRPC } from "../api/client.ts";
import { LoadProblem } from "../ui/load-problem.tsx";
import { CancelPlanButton } from "./cancel-plan-button.tsx";
import { KeepPlanButton } from "./keep-plan-button.tsx";
import { LifeOffer } from "./life-offer.tsx";
import { PlanNotes } from "./plan-notes.tsx";
import { useTiming } from "./use-timing.ts";
import { minuteMs } from "./wall-clock.ts";

const icons: Record<HookState, LucideIcon> = {
  pending: CalendarClock,
  running: CalendarClock,
  completed: CalendarCheck,
  rescheduled: ArrowRightLeft,
  canceled: CalendarOff,
  failed: CalendarOff,
  rejected: CalendarOff,
};

const isOpen = ({ state }: HookView) => state === "pending" || state === "running";

/** The card under a reply that says what became of what it promised. */
export function ReplyPlans({ agent, messageId }: { agent: AgentView; messageId: string }) {
  const t = useTranslations("life.card");
  const query = useQuery(
    useTRPC().life.hooksOf.queryOptions(
      { messageId },
      {
        // A row that scrolls back into view need not ask again. The event stream tells of all but an admin's pause.
        staleTime: minuteMs,
        refetchInterval: ({ state }) => (state.data?.hooks.some(isOpen) ? minuteMs : false),
      },
    ),
  );
  if (!query.data) return <LoadProblem query={query} />;
  const { hooks, cadence, paused } = query.data;
  if (hooks.length === 0) return null;
  return (
    <fieldset
      aria-label={t("title")}
      className="my-2 min-w-0 max-w-md animate-arrive rounded-2xl border bg-card text-sm"
    >
      <ul className="divide-y">
        {hooks.map((hook) => (
          <PlanLine key={hook.id} hook={hook} />
        ))}
      </ul>
      {hooks.some(isOpen) && <LifeOffer agent={agent} isOff={cadence === "off"} paused={paused} />}
    </fieldset>
  );
}

function PlanLine({ hook }: { hook: HookView }) {
  const t = useTranslations("life");
  const timingOf = useTiming();
  const { state, ending } = hook;
  const Icon = icons[state];
  const open = isOpen(hook);
  return (
    <li className="flex items-start gap-2.5 p-3.5">
      <Icon className={clsx("mt-0.5 size-4 shrink-0", open ? "text-accent" : "text-muted")} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{t(`card.states.${state}`, { when: timingOf(hook) })}</p>
        <p className="text-muted">{hook.reason}</p>
        {open && <PlanNotes hook={hook} />}
        {ending && (state === "rejected" || state === "failed" || ending === "dormant") && (
          <p className="pt-1">{t(`endings.${ending}`)}</p>
        )}
        {ending === "dormant" && <KeepPlanButton hookId={hook.id} />}
      </div>
      {open && (
        <span className="-my-1.5 -me-1.5">
          <CancelPlanButton hook={hook} />
        </span>
      )}
    </li>
  );
}
