import type { Account } from "#contracts/account.ts";
import { type Brain, brainSchema } from "#contracts/brain.ts";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { announce, inAccount, recordAudit, refuseStaleEdit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { listRoutes } from "../models/routes.ts";
import { knownTo, requireAgent } from "./agents.ts";

async function findBrain(tx: Transaction, userId: string, agentId: string): Promise<Brain> {
  const row = await tx.brain.findUnique({ where: { userId_agentId: { userId, agentId } } });
  return row
    ? brainSchema.parse(row)
    : { routeId: null, backgroundRouteId: null, sampler: {}, replyTokens: null };
}

export async function readBrain(deps: RuntimeDeps, account: Account, agentId: string): Promise<Brain> {
  // Also one that has left the library, because its conversations still run on this Brain.
  const isKnown = await deps.db.agentSnapshot.count({ where: { id: agentId, ...knownTo(account) } });
  if (!isKnown) throw new WayfolkError("NOT_FOUND");
  return findBrain(deps.db, account.id, agentId);
}

/** A Brain lives outside Realm, so changing it makes no Soul version and works while Realm is down. */
export async function changeBrain(deps: RuntimeDeps, account: Account, agentId: string, edit: Edit<Brain>) {
  const { db, clock } = deps;
  const userId = account.id;
  const [, { routes }] = await Promise.all([requireAgent(deps, account, agentId), listRoutes(deps, account)]);
  const { changes } = edit;
  for (const routeId of [changes.routeId, changes.backgroundRouteId]) {
    if (routeId && !routes.some(({ id }) => id === routeId)) {
      throw new WayfolkError("NOT_FOUND", because("noModel"));
    }
  }
  return inAccount(db, userId, async (tx): Promise<Brain> => {
    const current = await findBrain(tx, userId, agentId);
    refuseStaleEdit(current, edit);
    const brain = { ...current, ...changes };
    await tx.brain.upsert({
      where: { userId_agentId: { userId, agentId } },
      create: { ...brain, userId, agentId },
      update: changes,
    });
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "brain.changed",
      causeId: agentId,
      payload: changes,
    });
    await announce(tx, clock, userId, [{ subject: "library", subjectId: agentId }]);
    return brain;
  });
}
