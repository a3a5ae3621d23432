// Whether a life may call its model now.
import type { HookEnding } from "#contracts/hook.ts";
import { type LivingCadence, paces } from "#contracts/life.ts";
import { dayMs, type Hook } from "#platform";
import { type CallKind, reserve, roomToday, type SetAside, setAside } from "./budget.ts";
import { dueAtOf, nextRunOf } from "./hooks/triggers.ts";
import { quietUntil } from "./quiet-hours.ts";
import type { Situation } from "./situation.ts";
import { hourMs, minuteMs, plus } from "./wall-clock.ts";

export interface Run {
  type: "run";
  kind: CallKind;
  /** A late hook is a catch-up. */
  late: boolean;
  /** What is reserved, and how long that lets the prompt be. */
  tokens: number;
  promptTokens: number;
  replyTokens: number;
}

export type Hold = { type: "wait"; until: Date; budgetSpent?: boolean } | { type: "end"; ending: HookEnding };

/** What the route has to offer. */
export interface Means {
  localServer: string | null;
  /** What is left of the member's cap. */
  capTokens: number;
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
/** The longer a hook has had to wait for Chat, the less often it asks. */
export const shortestPauseMs = 200;
const longestPauseMs = 15_000;

const wait = (until: Date): Hold => ({ type: "wait", until });
const end = (ending: HookEnding): Hold => ({ type: "end", ending });

export const everyMsOf = (cadence: LivingCadence) => paces[cadence].everyMinutes * minuteMs;
export const spacingMsOf = (cadence: LivingCadence) => paces[cadence].spacingMinutes * minuteMs;

export const isIgnored = ({ life, preferences }: Situation) => life.unanswered >= preferences.mostUnanswered;

/** Like tokens, unanswered messages are set aside for the promises that are coming up. */
export function mayWriteUnasked({ life, preferences, upcoming }: Situation): boolean {
  const promised = upcoming.filter(({ lifeId, asked }) => lifeId === life.id && !asked);
  return life.unanswered + promised.length < preferences.mostUnanswered;
}

export const quietNow = ({ life, preferences, now, zone }: Situation) =>
  life.scope === "relationship" ? quietUntil(preferences, now, zone) : null;

export function judgeTick(situation: Situation, means: Means, stimulus?: string): Run | Hold {
  const { now, life, cadence, conversation, upcoming } = situation;
  if (cadence === "off") return end("lifeOff");
  const nextTick = wait(plus(now, everyMsOf(cadence)));
  if (stimulus === life.stimulus) return nextTick;
  if (life.scope === "relationship") {
    const silentMs = now.getTime() - (life.heardAt ?? now).getTime();
    if (!conversation || conversation.archived || silentMs > absenceMs) return nextTick;
    if (silentMs < lullMs) return wait(plus(now, lullMs - silentMs));
  }
  // The spacing after a turn must not make a promise late.
  const spaced = plus(now, spacingMsOf(cadence));
  if (upcoming.some((hook) => hook.lifeId === life.id && !hook.asked && hook.dueAt < spaced))
    return wait(spaced);
  return (
    holdUnasked(situation, cadence) ??
    judgeCall(situation, means, { kind: "turn", late: false, kept: setAside(situation), pauseMs: lullMs })
  );
}

/** For a pending hook whose sources stand. */
export function judgeHook(situation: Situation, means: Means, hook: Hook): Run | Hold {
  const { now, life, cadence, zone, upcoming } = situation;
  const dueAt = dueAtOf(hook, { zone, heardAt: life.heardAt });
  if (dueAt > now) return wait(dueAt);
  if (cadence === "off") return end("lifeOff");

  const heldUntil = hook.asked ? null : quietNow({ ...situation, now: dueAt });
  const lateMs = now.getTime() - (heldUntil ?? dueAt).getTime();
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
  const held = hook.asked && !late ? null : holdUnasked(situation, cadence, hook.id);
  const kind = life.scope === "relationship" ? "message" : "turn";
  const isPromise = kind === "message" && !late;
  const kept = isPromise ? { life: 0, user: 0 } : setAside(situation, hook.id);
  return (
    held ?? judgeCall(situation, means, { kind, late, kept, pauseMs: Math.min(lateMs / 4, longestPauseMs) })
  );
}

/** Quiet hours and spacing hold back all but what the user asked for at that time. */
function holdUnasked(situation: Situation, cadence: LivingCadence, hookId?: string): Hold | null {
  const { now, life } = situation;
  const quiet = quietNow(situation);
  if (quiet) return wait(quiet);
  const spaced = life.turnAt && life.turnHookId !== hookId && plus(life.turnAt, spacingMsOf(cadence));
  return spaced && spaced > now ? wait(spaced) : null;
}

function judgeCall(
  situation: Situation,
  { localServer, capTokens }: Means,
  { kind, late, kept, pauseMs }: Pick<Run, "kind" | "late"> & { kept: SetAside; pauseMs: number },
): Run | Hold {
  const { now, today, life, paused, busy, chatting, busyServers } = situation;
  const serverBusy = localServer !== null && busyServers.includes(localServer);
  if (paused || busy || chatting || serverBusy) return wait(plus(now, Math.max(shortestPauseMs, pauseMs)));
  const reservation = reserve(kind, life, Math.min(roomToday(situation, kept), capTokens - kept.user));
  if (reservation) return { type: "run", kind, late, ...reservation };
  const until = plus(
    now,
    Math.min(kind === "message" && !late ? minuteMs : budgetCheckMs, today.end.getTime() - now.getTime()),
  );
  return { type: "wait", until, budgetSpent: true };
}
