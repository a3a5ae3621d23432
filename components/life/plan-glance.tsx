import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { HookView } from "#contracts/hook.ts";
import { useTRPC } from "../api/client.ts";
import { useTiming } from "./use-timing.ts";
import { minuteMs } from "./wall-clock.ts";

/** The soonest few plans, beside a thread. */
export function PlanGlance({ hooks, isOff }: { hooks: HookView[]; isOff: boolean }) {
  const t = useTranslations("life");
  const timingOf = useTiming();
  const paused = useQuery(useTRPC().life.paused.queryOptions(undefined, { refetchInterval: minuteMs })).data;
  return (
    <>
      <ul className="space-y-2">
        {hooks.map((hook) => (
          <li key={hook.id}>
            <p className="wrap-anywhere line-clamp-2">{hook.reason}</p>
            <p className="text-muted text-xs first-letter:uppercase">
              {timingOf({ ...hook, dueAt: hook.heldUntil ?? hook.dueAt })}
            </p>
          </li>
        ))}
      </ul>
      {(isOff || paused) && (
        <p className="pt-1 text-muted">{t(isOff ? "panel.offWithPlans" : "pause.isPaused")}</p>
      )}
    </>
  );
}
