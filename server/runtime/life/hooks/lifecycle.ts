// Whatever here writes is called with the lock of the hook's account held.

import { v7 as newId } from "uuid";
import { type Failure, WayfolkError } from "#contracts/errors.ts";
import { type HookEnding, type HookMove, hookEndings, hookMoves } from "#contracts/hook.ts";
import { type Clock, type Hook, insertRow, recordAudit, type Transaction, updateRow } from "#platform";
import { type NewEntry, writeEntry } from "../journal.ts";
import type { Situation } from "../situation.ts";
import type { ReadHook } from "./read-hooks.ts";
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
  if (!(await updateRow(tx, "hooks", id, { ...data, state: to }, from))) throw new WayfolkError("HOOK_ENDED");
}

/** The ledger is never erased, so it holds a hook's times and not its reason. */
export function auditHook(tx: Transaction, clock: Clock, hook: Hook, type: string, causeId: string) {
  const { id: hookId, origin, asked, ending, messageIds, memoryIds } = hook;
  const payload = { hookId, origin, asked, dueAt: hook.dueAt.toISOString(), ending, messageIds, memoryIds };
  return recordAudit(tx, clock, hook.userId, { category: "life", type: `hook.${type}`, causeId, payload });
}

export function entryAbout(hook: Hook, type: NewEntry["type"], facts: NewEntry["facts"] = {}): NewEntry {
  const { reason: text, conversationId, personaId } = hook;
  return {
    type,
    text,
    conversationId,
    personaId,
    sources: hook,
    facts: { dueAt: hook.dueAt.toISOString(), ...facts },
  };
}

export async function completeHook(
  tx: Transaction,
  clock: Clock,
  situation: Situation,
  hook: Hook,
): Promise<void> {
  await moveHook(tx, hook.id, "complete", {
    ending: null,
    wakeAt: null,
    endedAt: situation.now,
    failure: null,
  });
  await renew(tx, situation, hook, 0);
  await endReplaced(tx, clock, hook);
}

/** Once a hook has delivered, or its user has acted on it, no swipe brings back the one that it was a move of. */
export async function endReplaced(
  tx: Transaction,
  clock: Clock,
  { id, lifeId, replyId }: Hook,
): Promise<void> {
  if (!replyId) return;
  const replaced = await tx.hook.findMany({
    where: { lifeId, endedAt: null, ending: "moved", undoneBy: { has: replyId } },
  });
  for (const old of replaced) await endHook(tx, clock, old, "moved", id);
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

/** A reply's move or cancellation goes with that reply, so until the hook falls due it is only noted. */
export async function undoHook(
  tx: Transaction,
  clock: Clock,
  hook: Hook,
  ending: "moved" | "byAgent",
  { causeId, replyId }: { causeId: string; replyId?: string | null },
): Promise<void> {
  if (!replyId) return endHook(tx, clock, hook, ending, causeId);
  await tx.hook.updateMany({ where: { id: hook.id }, data: { ending, undoneBy: { push: replyId } } });
  await auditHook(tx, clock, { ...hook, ending }, "undone", causeId);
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
  const undone = ending === "moved" || ending === "byAgent";
  if (ending === "dormant") {
    // A reply's own plan has its card to say so. Otherwise the journal must, without words that are out of view.
    const unseen = hook.idleRuns === 0 && !(hook.replyId && hook.conversationId);
    if (unseen) await writeEntry(tx, situation.now, hook.lifeId, { type: "dropped", facts: entry.facts });
  } else if (!undone) await writeEntry(tx, situation.now, hook.lifeId, entry);
  const idleRuns = undone || ending === "dormant" || ending === "lifeOff" ? hook.idleRuns + 1 : 0;
  if (hook.reason && idleRuns < mostIdleRuns) await renew(tx, situation, hook, idleRuns);
}

async function renew(tx: Transaction, { now, zone }: Situation, hook: Hook, idleRuns: number): Promise<void> {
  const run = nextRunOf(hook, zone);
  if (run)
    await insertHook(tx, {
      ...hook,
      ...run,
      ...freshRun(run.dueAt, now),
      id: newId(),
      idleRuns,
      ending: hook.ending,
    });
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

export async function insertHook(
  tx: Transaction,
  { awake, undone, ...hook }: Hook & Partial<ReadHook>,
): Promise<void> {
  await insertRow(tx, "hooks", hook);
}
