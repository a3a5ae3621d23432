import type { HookView, Trigger } from "#contracts/hook.ts";
import { type DurationUnit, inLargestUnit, unitMinutes } from "./durations.ts";
import { dayMs } from "./wall-clock.ts";

/** The fields of every type of trigger at once, so that going from one type to another loses nothing. */
export interface TriggerDraft {
  type: Exclude<Trigger["type"], "chatEnded">;
  date: string;
  time: string;
  days: number[];
  count: number | undefined;
  unit: DurationUnit;
}

/** Starts from a plan's time, or else from tomorrow morning, on the clock that `readClock` reads. */
export function draftTrigger(
  hook: HookView | undefined,
  readClock: (instant: Date) => { date: string; time: string },
): TriggerDraft {
  const start = hook
    ? readClock(new Date(hook.dueAt))
    : { ...readClock(new Date(Date.now() + dayMs)), time: "09:00" };
  const usual: TriggerDraft = { type: "once", ...start, days: [1, 2, 3, 4, 5], count: 3, unit: "hour" };
  const trigger = hook?.trigger;
  if (trigger?.type === "idle") return { ...usual, type: "idle", ...inLargestUnit(trigger.minutes) };
  return trigger?.type === "once" || trigger?.type === "weekly" ? { ...usual, ...trigger } : usual;
}

export function triggerOf({ type, date, time, days, count = 0, unit }: TriggerDraft): Trigger {
  if (type === "once") return { type, date, time };
  if (type === "weekly") return { type, days, time };
  return { type, minutes: count * unitMinutes[unit] };
}
