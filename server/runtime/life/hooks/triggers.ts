import type { Trigger } from "#contracts/hook.ts";
import type { Hook } from "#platform";
import { addDays, instantOf, minuteMs, plus, wallClockAt, weekdayOf } from "../wall-clock.ts";

type Weekly = Extract<Trigger, { type: "weekly" }>;

/** One time at which a hook is to run. `slot` is the local date of a weekly hook's run. */
export interface Run {
  dueAt: Date;
  slot: string | null;
}

/** What a trigger is reckoned from. */
export interface Bearings {
  now: Date;
  zone: string;
  /** When the user last wrote. */
  heardAt: Date | null;
}

const chatEndsAfterMinutes = 10;

export const triggerOf = (hook: Pick<Hook, "trigger">) => hook.trigger as Trigger;

export const waitsOnSilence = ({ type }: Trigger) => type === "idle" || type === "chatEnded";

export function firstRun(trigger: Trigger, { now, zone, heardAt }: Bearings): Run {
  switch (trigger.type) {
    case "once":
      return { dueAt: instantOf(trigger.date, trigger.time, zone), slot: null };
    case "weekly": {
      const run = runAfter(trigger, addDays(wallClockAt(now, zone).date, -1), zone);
      return run.dueAt > now ? run : runAfter(trigger, run.slot, zone);
    }
    case "delay":
      return { dueAt: plus(now, trigger.minutes * minuteMs), slot: null };
    default: {
      const minutes = trigger.type === "idle" ? trigger.minutes : chatEndsAfterMinutes;
      const silentAt = plus(heardAt ?? now, minutes * minuteMs);
      return { dueAt: silentAt > now ? silentAt : now, slot: null };
    }
  }
}

/** Counted in dates, not hours, so that a day on which the clocks change has one run like any other. */
export function runAfter({ days, time }: Weekly, date: string, zone: string): Run & { slot: string } {
  let slot = addDays(date, 1);
  while (!days.includes(weekdayOf(slot))) slot = addDays(slot, 1);
  return { dueAt: instantOf(slot, time, zone), slot };
}

/** Null for a hook that runs once. */
export function nextRunOf(hook: Hook, zone: string): Run | null {
  const trigger = triggerOf(hook);
  return trigger.type === "weekly" && hook.slot ? runAfter(trigger, hook.slot, zone) : null;
}

/** When a hook falls due as things stand: its user may have written again, or moved to another zone. */
export function dueAtOf(hook: Hook, { zone, heardAt }: Omit<Bearings, "now">): Date {
  const trigger = triggerOf(hook);
  if (trigger.type === "weekly") return hook.slot ? instantOf(hook.slot, trigger.time, zone) : hook.dueAt;
  return trigger.type === "delay"
    ? hook.dueAt
    : firstRun(trigger, { now: hook.createdAt, zone, heardAt }).dueAt;
}
