// Whether a life may call its model now. Pure, so that the same rules are applied again under the account's lock.
import type { HookEnding } from "#contracts/hook.ts";
import { type LivingCadence, paces } from "#contracts/life.ts";
import { dayMs, type Hook } from "#platform";
import { roomToday, setAside } from "./budget.ts";
import { dueAtOf, nextRunOf } from "./hooks/triggers.ts";
import { quietUntil } from "./quiet-hours.ts";
import type { Situation } from "./situation.ts";
import { hourMs, minuteMs, plus } from "./wall-clock.ts";

export type Verdict =
  /** A `late` hook is a catch-up. */
  | { type: "run"; late: boolean }
  | { type: "wait"; until: Date; budgetSpent?: boolean }
  | { type: "end"; ending: HookEnding };

/** The call that would be made. */
export interface Demand {
  tokens: number;
  localServer: string | null;
}

/** Past this a hook is too late to be sent as it was meant. */
const lateAfterMs = hourMs;
const pointlessAfterMs = 7 * dayMs;
/** An agent does not muse in the middle of a conversation. */
const lullMs = 5 * minuteMs;
/** Nor, without end, about someone who has gone. */
const absenceMs = 7 * dayMs;
/** Reservations of other calls may come back before the day ends. */
const budgetCheckMs = 15 * minuteMs;

const wait = (until: Date): Verdict => ({ type: "wait", until });
const end = (ending: HookEnding): Verdict => ({ type: "end", ending });

export const everyMsOf = (cadence: LivingCadence) => paces[cadence].everyMinutes * minuteMs;
export const spacingMsOf = (cadence: LivingCadence) => paces[cadence].spacingMinutes * minuteMs;

export const isIgnored = ({ life, preferences }: Situation) => life.unanswered >= preferences.mostUnanswered;

export const quietNow = ({ life, preferences, now, zone }: Situation) =>
  life.scope === "relationship" ? quietUntil(preferences, now, zone) : null;

export function judgeTick(situation: Situation, demand: Demand, stimulus?: string): Verdict {
  const { now, life, cadence, conversation, upcoming } = situation;
  if (cadence === "off") return end("lifeOff");
  const nextTick = wait(plus(now, everyMsOf(cadence)));
  if (stimulus === life.stimulus) return nextTick;
  if (life.scope === "relationship") {
    const silentMs = now.getTime() - (life.heardAt ?? now).getTime();
    if (!conversation || silentMs > absenceMs) return nextTick;
    if (silentMs < lullMs) return wait(plus(now, lullMs - silentMs));
  }
  // The spacing after a turn must not make a promise late.
  const spaced = plus(now, spacingMsOf(cadence));
  if (upcoming.some((hook) => hook.lifeId === life.id && !hook.asked && hook.dueAt < spaced))
    return wait(spaced);
  return (
    holdUnasked(situation, cadence) ??
    holdCall(situation, demand, roomToday(situation, setAside(situation)), lullMs) ?? {
      type: "run",
      late: false,
    }
  );
}

/** For a pending hook whose sources stand. */
export function judgeHook(situation: Situation, demand: Demand, hook: Hook): Verdict {
  const { now, life, cadence, zone, upcoming } = situation;
  const dueAt = dueAtOf(hook, { zone, heardAt: life.heardAt });
  if (dueAt > now) return wait(dueAt);
  if (cadence === "off") return end("lifeOff");

  const lateMs = now.getTime() - dueAt.getTime();
  const late = lateMs > lateAfterMs;
  const overtaken = (nextRunOf(hook, zone)?.dueAt ?? Infinity) <= now;
  const caughtUp = life.caughtUpAt !== null && life.caughtUpAt >= dueAt;
  if (overtaken || (late && caughtUp) || lateMs > pointlessAfterMs) return end("missed");
  if (!hook.asked && isIgnored(situation)) return end("unanswered");

  const spaced = plus(now, spacingMsOf(cadence));
  const onTime = upcoming.filter(
    (other) => other.lifeId === life.id && other.dueAt > plus(now, -lateAfterMs),
  );
  if (late && onTime.some((other) => !other.asked && other.dueAt < spaced)) return wait(spaced);
  const isPromise = !late && life.scope === "relationship";
  const room = roomToday(situation, isPromise ? undefined : setAside(situation, hook.id));
  return (
    (hook.asked && !late ? null : holdUnasked(situation, cadence, hook.id)) ??
    holdCall(situation, demand, room, Math.min(lateMs / 4, 15_000)) ?? { type: "run", late }
  );
}

/** Quiet hours and spacing hold back all but what the user asked for at that time. */
function holdUnasked(situation: Situation, cadence: LivingCadence, hookId?: string): Verdict | null {
  const { now, life } = situation;
  const quiet = quietNow(situation);
  if (quiet) return wait(quiet);
  const spaced = life.turnAt && life.turnHookId !== hookId && plus(life.turnAt, spacingMsOf(cadence));
  return spaced && spaced > now ? wait(spaced) : null;
}

function holdCall(situation: Situation, demand: Demand, roomTokens: number, pauseMs: number): Verdict | null {
  const { now, paused, busy, chatting, busyServers } = situation;
  const serverBusy = demand.localServer !== null && busyServers.includes(demand.localServer);
  if (paused || busy || chatting || serverBusy) return wait(plus(now, Math.max(200, pauseMs)));
  return demand.tokens <= roomTokens ? null : outOfBudget(situation);
}

export function outOfBudget({ now, today }: Situation): Verdict {
  return {
    type: "wait",
    until: plus(now, Math.min(budgetCheckMs, today.end.getTime() - now.getTime())),
    budgetSpent: true,
  };
}
