import type { Account } from "#contracts/account.ts";
import type { Edit } from "#contracts/edit.ts";
import { defaultLifePreferences, type LifePreferences } from "#contracts/life.ts";
import type { ConfigureRequest } from "#contracts/life-requests.ts";
import {
  announce,
  inAccount,
  lock,
  lockAccounts,
  recordAudit,
  refuseStaleEdit,
  type Transaction,
} from "#platform";
import { requireAgent } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { findOwnLife } from "./access.ts";
import { usualAppetite } from "./budget.ts";
import { dueAtOf } from "./hooks/triggers.ts";
import { announceLife } from "./journal.ts";
import { openLife } from "./lives.ts";
import { spacingMsOf } from "./verdicts.ts";
import { plus } from "./wall-clock.ts";

/** Whoever sets a world life going pays for it from then on. */
export async function configure(
  deps: RuntimeDeps,
  account: Account,
  request: ConfigureRequest,
): Promise<void> {
  const { db, clock } = deps;
  const { agentId, scope, dailyTokens } = request;
  const payerId = (await findOwnLife(db, account, request))?.userId ?? account.id;
  if (request.cadence && request.cadence !== "off") await requireAgent(deps, account, agentId);
  await db.$transaction(async (tx) => {
    await lockAccounts(tx, [account.id, payerId]);
    if (scope === "world") await lock(tx, `world life ${agentId}`);
    const now = clock.now();
    const life = await openLife(tx, now, { userId: account.id, agentId, scope });
    const { cadence = life.cadence } = request;
    const firstTick = cadence === "off" ? null : plus(now, spacingMsOf(cadence));
    const tickAt = firstTick && life.tickAt && life.tickAt < firstTick ? life.tickAt : firstTick;
    const userId = cadence === "off" ? life.userId : account.id;
    // Turning it on is a sign of life from its user.
    const woken =
      life.cadence === "off" && cadence !== "off" ? { heardAt: now, unanswered: 0, ...usualAppetite } : {};
    await tx.life.updateMany({
      where: { id: life.id },
      data: { cadence, dailyTokens, tickAt, userId, ...woken },
    });
    if (userId !== life.userId) await tx.hook.updateMany({ where: { lifeId: life.id }, data: { userId } });
    await reconsider(deps, tx, userId);
    const payload = { agentId, scope, cadence, dailyTokens: dailyTokens ?? life.dailyTokens };
    await recordAudit(tx, clock, account.id, {
      category: "life",
      type: "life.configured",
      causeId: account.id,
      payload,
    });
    await announceLife(tx, clock, { userId: account.id, agentId });
  });
}

export async function readPreferences({ db }: { db: Transaction }, userId: string): Promise<LifePreferences> {
  return (
    (await db.lifePreferences.findUnique({ where: { userId }, omit: { userId: true } })) ??
    defaultLifePreferences
  );
}

export function setPreferences(deps: RuntimeDeps, userId: string, edit: Edit<LifePreferences>) {
  return inAccount(deps.db, userId, async (tx) => {
    const current = await readPreferences({ db: tx }, userId);
    refuseStaleEdit(current, edit);
    const preferences = { ...current, ...edit.changes };
    await tx.lifePreferences.upsert({
      where: { userId },
      create: { userId, ...preferences },
      update: preferences,
    });
    await reconsider(deps, tx, userId);
    await announce(tx, deps.clock, userId, [{ subject: "life", subjectId: userId }]);
    return preferences;
  });
}

/** Times on the wall clock go with their user. The caller holds the account's lock. */
export async function followTimeZone(deps: RuntimeDeps, tx: Transaction, account: Account): Promise<void> {
  const zone = account.timeZone ?? "UTC";
  const hooks = await tx.hook.findMany({
    where: { userId: account.id, wakeAt: { not: null }, life: { scope: "relationship" } },
    include: { life: { select: { heardAt: true } } },
  });
  for (const hook of hooks) {
    const dueAt = dueAtOf(hook, { zone, heardAt: hook.life.heardAt });
    await tx.hook.updateMany({ where: { id: hook.id }, data: { dueAt } });
  }
  await reconsider(deps, tx, account.id);
  if (hooks.length > 0)
    await announce(tx, deps.clock, account.id, [{ subject: "life", subjectId: account.id }]);
}

/** What was put off under the old settings is looked at again under the new. */
async function reconsider({ clock }: RuntimeDeps, tx: Transaction, userId: string): Promise<void> {
  const soon = plus(clock.now(), spacingMsOf("low"));
  await tx.$executeRaw`
    WITH ticks AS (UPDATE lives SET "tickAt" = ${soon}::timestamptz WHERE "userId" = ${userId}::uuid AND "tickAt" > ${soon}::timestamptz)
    UPDATE hooks SET "wakeAt" = "dueAt"
    WHERE "userId" = ${userId}::uuid AND "wakeAt" IS NOT NULL AND state = 'pending' AND "wakeAt" <> "dueAt"
      AND (failures = 0 OR "wakeAt" < "dueAt")`;
}

export const isPaused = async ({ db }: RuntimeDeps) => (await db.lifePause.count()) > 0;

export function pause({ db, clock }: RuntimeDeps, adminId: string, paused: boolean): Promise<void> {
  return inAccount(db, adminId, async (tx) => {
    if (paused) await tx.lifePause.createMany({ data: [{}], skipDuplicates: true });
    else await tx.lifePause.deleteMany();
    const type = paused ? "life.paused" : "life.resumed";
    await recordAudit(tx, clock, adminId, { category: "governance", type, causeId: adminId, payload: {} });
    await announce(tx, clock, adminId, [{ subject: "life", subjectId: adminId }]);
  });
}
