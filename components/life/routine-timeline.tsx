// biome-ignore-all lint/suspicious/noArrayIndexKey: a stretch has no id, and its row holds no state
import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { minutesOf, type Routine, stretchesOn } from "#contracts/routine.ts";
import { useSession } from "../shell/session.ts";
import { DayRibbon } from "./day-ribbon.tsx";
import { useRoutineNow } from "./use-routine-now.ts";
import { useRoutineWords } from "./use-routine-words.ts";
import { WeekdayChips } from "./weekday-chips.tsx";

interface RoutineTimelineProps {
  /** What `{{char}}` becomes. */
  name: string;
  world: AgentView["world"];
  routine: Routine;
  /** Stands in the foot. */
  children: ReactNode;
}

/** One day of a routine, at first today. */
export function RoutineTimeline({ name, world, routine, children }: RoutineTimelineProps) {
  const t = useTranslations("routine");
  const words = useRoutineWords();
  const { account } = useSession();
  const now = useRoutineNow(routine.clock, world.utcOffsetMinutes);
  const [picked, setPicked] = useState<number>();
  const weekday = picked ?? now.weekday;
  const minute = weekday === now.weekday ? minutesOf(now.time) : undefined;
  const stretches = stretchesOn(routine, weekday);
  const current = stretches.findLast(
    ({ start, end }) => minute !== undefined && start <= minute && minute < end,
  );
  const named = (activity: string) =>
    activity.replaceAll(/{{char}}/gi, () => name).replaceAll(/{{user}}/gi, () => account.name);
  const moment = { day: words.day(now.weekday, "long"), time: words.time(now.time), world: world.name };

  return (
    <div className="rounded-2xl border bg-card">
      <div className="border-b px-3 py-2">
        <WeekdayChips label={t("dayShown")} chosen={[weekday]} onPress={setPicked} />
      </div>
      <div className="space-y-3 px-3 pt-5 pb-3 sm:px-4">
        <DayRibbon stretches={stretches} current={current} minute={minute} />
        {stretches.length === 0 ? (
          <p className="py-3 text-center text-muted text-sm">{t("freeDay")}</p>
        ) : (
          <ol className="grid grid-cols-[auto_1fr] gap-x-4 text-sm">
            {stretches.map((stretch, at) => (
              <li
                key={at}
                aria-current={stretch === current ? "time" : undefined}
                className="col-span-full grid grid-cols-subgrid items-baseline rounded-xl px-2.5 py-1.5 aria-[current]:bg-tint"
              >
                <span className={clsx("text-end tabular-nums", stretch !== current && "text-muted")}>
                  {stretch.start < 0 ? t("overnight") : words.time(stretch.from)}
                </span>
                <span className="flex min-w-0 justify-between gap-x-3 max-sm:flex-col sm:items-baseline">
                  <span dir="auto" className={clsx("wrap-anywhere", stretch === current && "font-medium")}>
                    {named(stretch.activity)}
                  </span>
                  <span className={clsx("shrink-0 text-xs", stretch !== current && "text-muted")}>
                    {t(stretch === current ? "nowUntil" : "until", { time: words.time(stretch.to) })}
                  </span>
                </span>
              </li>
            ))}
          </ol>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-3">
        <p className="min-w-40 flex-1 text-muted text-sm">{t(`timeNow.${routine.clock}`, moment)}</p>
        {children}
      </div>
    </div>
  );
}
