// What a user does to hooks on their page. A time that they choose is one that they asked for.

import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Trigger } from "#contracts/hook.ts";
import { lifeLimits } from "#contracts/life.ts";
import type { PlanRequest } from "#contracts/life-requests.ts";
import { because } from "#contracts/reasons.ts";
import { type Hook, inAccount, Prisma, type Transaction } from "#platform";
import { requireAgent } from "../../agents/agents.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { requireHookOwner } from "../access.ts";
import { announceLife, writeEntry } from "../journal.ts";
import { openLife } from "../lives.ts";
import { readSituation, type Situation } from "../situation.ts";
import { noSources } from "../sources.ts";
import { admitHook, type HookRequest } from "./admit-hook.ts";
import { endHook, endReplaced, entryAbout } from "./lifecycle.ts";
import { type ReadHook, readHooks } from "./read-hooks.ts";
import { triggerOf, waitsOnSilence } from "./triggers.ts";

async function admit(deps: RuntimeDeps, tx: Transaction, situation: Situation, request: HookRequest) {
  const { account, life } = situation;
  if (life.scope === "world" && waitsOnSilence(request.trigger))
    throw new WayfolkError("BAD_INPUT", because("needsUser"));
  if (life.scope === "relationship" && !situation.conversation) {
    throw new WayfolkError("HOOK_REJECTED", because("noCompanionChat"));
  }
  const { refusal } = await admitHook(deps, tx, situation, request, {
    causeId: account.id,
    facts: { byUser: true },
  });
  if (refusal) {
    throw new WayfolkError(
      "HOOK_REJECTED",
      because(refusal, { days: lifeLimits.daysAhead, most: lifeLimits.pendingHooks }),
    );
  }
  await announceLife(tx, deps.clock, life);
}

export async function planHook(deps: RuntimeDeps, account: Account, request: PlanRequest): Promise<void> {
  const { id, agentId, trigger, reason } = request;
  await requireAgent(deps, account, agentId);
  await inAccount(deps.db, account.id, async (tx) => {
    const now = deps.clock.now();
    const life = await openLife(tx, now, { userId: account.id, agentId, scope: "relationship" });
    const earlier = await tx.hook.findUnique({ where: { id } });
    if (earlier?.lifeId === life.id && earlier.reason === reason) return;
    if (earlier) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
    const situation = await readSituation(tx, now, life.id);
    const personaId = situation.conversation?.personaId ?? null;
    const fresh = { id, trigger, reason, conversationId: null, personaId, replyId: null, sources: noSources };
    await admit(deps, tx, situation, { ...fresh, origin: "user", asked: true });
  });
}

async function withHook(
  deps: RuntimeDeps,
  account: Account,
  id: string,
  work: (tx: Transaction, hook: ReadHook, situation: Situation) => Promise<void>,
): Promise<void> {
  const life = await requireHookOwner(deps.db, account, id);
  await inAccount(deps.db, life.userId, async (tx) => {
    const [hook] = await readHooks(deps, tx, Prisma.sql`h.id = ${id}::uuid`);
    if (!hook?.reason) throw new WayfolkError("HOOK_ENDED");
    await endReplaced(tx, deps.clock, hook);
    await work(tx, hook, await readSituation(tx, deps.clock.now(), life.id, hook.conversationId));
  });
}

const again = (hook: Hook, trigger: Trigger): HookRequest => ({
  ...hook,
  id: undefined,
  trigger,
  sources: hook,
});

/** The hook that has taken its place is shown under its reply instead. */
const leaveCard = (tx: Transaction, { lifeId, seriesId }: Hook) =>
  tx.hook.updateMany({ where: { lifeId, seriesId }, data: { replyId: null } });

export function rescheduleHook(deps: RuntimeDeps, account: Account, id: string, trigger: Trigger) {
  return withHook(deps, account, id, async (tx, hook, situation) => {
    if (!hook.wakeAt || hook.undone) throw new WayfolkError("HOOK_ENDED");
    await admit(deps, tx, situation, { ...again(hook, trigger), asked: true, replaces: hook });
    await leaveCard(tx, hook);
  });
}

export function cancelHook(deps: RuntimeDeps, account: Account, id: string) {
  return withHook(deps, account, id, async (tx, hook, { now, life }) => {
    if (hook.ending === "byUser") return;
    await endHook(tx, deps.clock, hook, "byUser", account.id);
    await writeEntry(tx, now, life.id, entryAbout(hook, "canceled", { byUser: true }));
    await announceLife(tx, deps.clock, life);
  });
}

/**
 * Undoes a cancellation, or keeps a hook that an edit has made dormant, which then derives from nothing. An ended hook
 * stays ended, so another takes its place.
 */
export function restoreHook(deps: RuntimeDeps, account: Account, id: string) {
  return withHook(deps, account, id, async (tx, hook, situation) => {
    const { awake, wakeAt, state, createdAt: setAt } = hook;
    if (wakeAt ? awake || hook.undone : state !== "canceled") throw new WayfolkError("HOOK_ENDED");
    const kept = { setAt, sources: awake ? hook : noSources, replaces: wakeAt ? hook : undefined };
    await admit(deps, tx, situation, { ...again(hook, triggerOf(hook)), ...kept });
    await leaveCard(tx, hook);
  });
}
