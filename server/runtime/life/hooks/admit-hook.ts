import { v7 as newId } from "uuid";
import type { HookEnding, Trigger } from "#contracts/hook.ts";
import { type JournalFacts, lifeLimits } from "#contracts/life.ts";
import { dayMs, type Hook, type Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { costOfHooks } from "../budget.ts";
import { writeEntry } from "../journal.ts";
import type { Situation } from "../situation.ts";
import type { Sources } from "../sources.ts";
import { dayAround, minuteMs, plus } from "../wall-clock.ts";
import { auditHook, endHook, entryAbout, freshRun, insertHook, undoHook } from "./lifecycle.ts";
import { readOpenHooks, readWithDelivered } from "./read-hooks.ts";
import { hasSamePurpose, outranks, samePurposeMs } from "./same-purpose.ts";
import { firstRun, triggerOf } from "./triggers.ts";

export interface HookRequest
  extends Pick<Hook, "origin" | "asked" | "reason" | "conversationId" | "personaId" | "replyId"> {
  id?: string;
  trigger: Trigger;
  sources: Sources;
  /** The hook that this one is a move of. */
  replaces?: Hook;
  /** For one that is restored: when its delay began. */
  setAt?: Date;
}

/** Who sets a hook, and why. */
export interface Intent {
  causeId: string;
  /** The chat reply that does so. */
  replyId?: string | null;
  why?: string;
  facts?: JournalFacts;
  /** Of the user and the agent, which tell nothing of a purpose. */
  names?: string[];
}

type Refusal = Extract<HookEnding, "inThePast" | "tooFarAhead" | "duplicate" | "tooMany" | "overBudget">;

/** A model takes a moment to answer, so the minute that has just begun is not past. */
const graceMs = 2 * minuteMs;

export function hookFor({ life, now, zone }: Situation, request: HookRequest): Hook {
  const {
    id = newId(),
    origin,
    asked,
    reason,
    conversationId,
    personaId,
    replyId,
    trigger,
    sources,
  } = request;
  const createdAt = (trigger.type === "delay" && request.setAt) || now;
  const run = firstRun(trigger, { now: createdAt, zone, heardAt: life.heardAt });
  const { messageIds, memoryIds } = sources;
  const owner = {
    id,
    seriesId: id,
    lifeId: life.id,
    userId: life.userId,
    conversationId,
    personaId,
    replyId,
  };
  const intent = { origin, asked, reason, trigger, messageIds, memoryIds };
  return { ...owner, ...intent, ...run, ...freshRun(run.dueAt, createdAt), idleRuns: 0, undoneBy: [] };
}

/**
 * Stores a hook if it keeps to the contract and its day's budget has room, and otherwise says why not. The caller
 * holds the account's lock, and announces the change.
 */
export async function admitHook(
  deps: RuntimeDeps,
  tx: Transaction,
  situation: Situation,
  request: HookRequest,
  { causeId, replyId, why, facts, names = [] }: Intent,
): Promise<{ hook: Hook; refusal: Refusal | null }> {
  const { life, now, zone } = situation;
  const hook = hookFor(situation, request);
  const open = (await readOpenHooks(deps, tx, life.userId)).filter(({ id }) => id !== request.replaces?.id);
  const delivered = await readWithDelivered(deps, tx, {
    id: null,
    lifeId: life.id,
    since: plus(now, -samePurposeMs),
  });
  const twins = [...open, ...delivered].filter((other) => hasSamePurpose(hook, other, zone, names));
  const outdone = twins.filter((twin) => outranks(hook, twin));
  const others = open.filter((other) => !outdone.includes(other));
  const refusal = twins.length > outdone.length ? "duplicate" : faultOf(situation, hook, others);
  if (refusal) return { hook, refusal };

  const replaced = [
    ...outdone.filter(({ wakeAt }) => wakeAt),
    ...(request.replaces ? [request.replaces] : []),
  ];
  for (const old of replaced) await undoHook(tx, deps.clock, old, "moved", { causeId, replyId });
  await insertHook(tx, hook);
  await auditHook(tx, deps.clock, hook, "admitted", causeId);
  const entry = entryAbout(hook, request.replaces && !request.setAt ? "moved" : "planned", facts);
  await writeEntry(tx, now, life.id, { ...entry, why });
  return { hook, refusal: null };
}

/** Keeps a hook that was not admitted, so that its user can see that it will not happen. */
export async function keepRejected(
  { clock }: RuntimeDeps,
  tx: Transaction,
  hook: Hook,
  ending: HookEnding,
  causeId: string,
): Promise<void> {
  await insertHook(tx, hook);
  await endHook(tx, clock, hook, ending, causeId);
  if (ending === "duplicate" || !hook.reason) return;
  await writeEntry(tx, clock.now(), hook.lifeId, entryAbout(hook, "dropped", { ending }));
}

function faultOf(situation: Situation, hook: Hook, open: Hook[]): Refusal | null {
  const { life, now, today, account, preferences, spent } = situation;
  if (hook.dueAt < plus(now, -graceMs)) return "inThePast";
  if (hook.dueAt > plus(now, lifeLimits.daysAhead * dayMs)) return "tooFarAhead";
  const isOwn = ({ lifeId }: Hook) => lifeId === life.id;
  if (open.filter(isOwn).length >= lifeLimits.pendingHooks) return "tooMany";

  const zone = account.timeZone ?? "UTC";
  const day = dayAround(hook.dueAt, zone);
  const thatDay = [hook, ...open.filter((other) => runsOn(other, day, zone))];
  const used = day.date === today.date ? spent : { life: 0, user: 0 };
  const cost = (hooks: Hook[]) => costOfHooks(hooks.map(() => life));
  const fits =
    used.life + cost(thatDay.filter(isOwn)) <= life.dailyTokens &&
    used.user + cost(thatDay) <= preferences.dailyTokens;
  return fits ? null : "overBudget";
}

function runsOn(hook: Hook, { start, end }: Situation["today"], zone: string): boolean {
  const trigger = triggerOf(hook);
  const repeats = trigger.type === "weekly" && hook.dueAt < start;
  const { dueAt } = repeats ? firstRun(trigger, { now: plus(start, -1), zone, heardAt: null }) : hook;
  return start <= dueAt && dueAt < end;
}
