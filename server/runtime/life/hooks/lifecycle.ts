// Whatever here writes is called with the lock of the hook's account held.

import { v7 as newId } from "uuid";
import { type Failure, WayfolkError } from "#contracts/errors.ts";
import { type HookEnding, type HookMove, hookEndings, hookMoves } from "#contracts/hook.ts";
import { type Clock, type Hook, Prisma, recordAudit, type Transaction, updating, write } from "#platform";
import { type NewEntry, writeEntry } from "../journal.ts";
import type { Situation } from "../situation.ts";
import { nextRunOf } from "./triggers.ts";

/** A weekly hook that has found nobody for so many runs is not renewed. */
const mostIdleRuns = 30;

export async function moveHook(
  tx: Transaction,
  id: string,
  move: HookMove,
  data: Partial<Hook>,
): Promise<void> {
  const { from, to } = hookMoves[move];
  // The guard sits in the UPDATE, so that of two workers, or a worker and its user, only one moves it.
  const movable = Prisma.sql`id = ${id}::uuid AND state::text = ANY(${from}::text[])`;
  const { hook: count } = await write(tx, { hook: updating("hooks", { ...data, state: to }, movable) });
  if (count === 0) throw new WayfolkError("HOOK_ENDED");
}

/** The ledger is never erased, so it holds a hook's times and not its reason. */
export function auditHook(tx: Transaction, clock: Clock, hook: Hook, type: string, causeId: string) {
  const { id: hookId, origin, asked, ending, messageIds, memoryIds } = hook;
  const payload = { hookId, origin, asked, dueAt: hook.dueAt.toISOString(), ending, messageIds, memoryIds };
  return recordAudit(tx, clock, hook.userId, { category: "life", type: `hook.${type}`, causeId, payload });
}

export function entryAbout(hook: Hook, type: NewEntry["type"], facts: NewEntry["facts"] = {}): NewEntry {
  const { reason: text, conversationId } = hook;
  return { type, text, conversationId, sources: hook, facts: { dueAt: hook.dueAt.toISOString(), ...facts } };
}

export async function completeHook(tx: Transaction, situation: Situation, hook: Hook): Promise<void> {
  await moveHook(tx, hook.id, "complete", { wakeAt: null, endedAt: situation.now, failure: null });
  await renew(tx, situation, hook, 0);
}

/** Ends a hook, and with it the runs that would have followed. */
export async function endHook(
  tx: Transaction,
  clock: Clock,
  hook: Hook,
  ending: HookEnding,
  causeId: string,
  data: Partial<Hook> = {},
): Promise<void> {
  const move = hookEndings[ending];
  await moveHook(tx, hook.id, move, { ...data, ending, wakeAt: null, endedAt: clock.now() });
  await auditHook(tx, clock, { ...hook, ending }, hookMoves[move].to, causeId);
}

/** Ends one run that cannot be delivered. A weekly hook goes on. */
export async function dropRun(
  tx: Transaction,
  clock: Clock,
  situation: Situation,
  hook: Hook,
  ending: HookEnding,
  failure?: Failure,
): Promise<void> {
  await endHook(tx, clock, hook, ending, hook.id, failure && { failure: { code: failure.code } });
  const entry = entryAbout(hook, "dropped", { ending, failure });
  if (ending !== "dormant") await writeEntry(tx, situation.now, hook.lifeId, entry);
  const idleRuns = ending === "dormant" || ending === "lifeOff" ? hook.idleRuns + 1 : 0;
  if (hook.reason && idleRuns < mostIdleRuns) await renew(tx, situation, hook, idleRuns);
}

async function renew(tx: Transaction, { now, zone }: Situation, hook: Hook, idleRuns: number): Promise<void> {
  const run = nextRunOf(hook, zone);
  if (run) await insertHook(tx, { ...hook, ...run, ...freshRun(run.dueAt, now), id: newId(), idleRuns });
}

export const freshRun = (dueAt: Date, now: Date) =>
  ({
    state: "pending",
    ending: null,
    wakeAt: dueAt,
    failures: 0,
    failure: null,
    createdAt: now,
    endedAt: null,
  }) as const;

export async function insertHook(tx: Transaction, { failure: _, ...hook }: Hook): Promise<void> {
  await tx.hook.createMany({ data: [{ ...hook, trigger: hook.trigger as object }] });
}
