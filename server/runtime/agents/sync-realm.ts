import { WayfolkError } from "#contracts/errors.ts";
import { type AgentSnapshot, announce, lock, type Transaction } from "#platform";
import type { AgentDossier } from "#realm";
import type { RuntimeDeps } from "../deps.ts";
import { snapshotRow } from "./snapshot-row.ts";
import { dismissStandIn, leaveStandIn } from "./stand-ins.ts";

/** Brings the agents' snapshots up to date. While Realm is down they stay as they were, and it returns false. */
export async function syncRealm(
  deps: RuntimeDeps,
  onOutage?: (outage: WayfolkError) => void,
): Promise<boolean> {
  const known = await deps.db.agentSnapshot.findMany({ select: { id: true, stamp: true } });
  const stamps = new Map(known.map(({ id, stamp }) => [id, stamp]));
  try {
    for (const dossier of await deps.realm.changedDossiers([...stamps.values()])) {
      await storeDossier(deps, dossier, stamps.get(dossier.id));
    }
    return true;
  } catch (error) {
    if (!(error instanceof WayfolkError && error.code === "REALM_UNAVAILABLE")) throw error;
    onOutage?.(error);
    return false;
  }
}

/** Brings one snapshot up to date, and returns it. */
export async function refreshAgent(deps: RuntimeDeps, id: string): Promise<AgentSnapshot> {
  for (;;) {
    const known = await deps.db.agentSnapshot.findUnique({ where: { id }, select: { stamp: true } });
    const [dossier] = await deps.realm.changedDossiers(known ? [known.stamp] : [], id);
    if (!dossier || (await storeDossier(deps, dossier, known?.stamp))) {
      return deps.db.agentSnapshot.findUniqueOrThrow({ where: { id } });
    }
  }
}

/**
 * Writes nothing and returns false unless the snapshot still has the stamp that it had before Realm was asked.
 * Whatever was stored in between may be newer than this dossier.
 */
function storeDossier(deps: RuntimeDeps, dossier: AgentDossier, seenStamp?: string): Promise<boolean> {
  const { db, clock } = deps;
  const { id, ownerId } = dossier;
  const row = { ...snapshotRow(dossier), standsInFor: null };
  return db.$transaction(async (tx) => {
    await lock(tx, `agent:${id}`);
    const previous = await tx.agentSnapshot.findUnique({ where: { id } });
    if (previous?.stamp !== seenStamp) return false;
    if (!previous) await succeedNamesake(tx, dossier);

    const open = dossier.shared && !dossier.retiredAt;
    const users = await tx.conversationAnchor.groupBy({ by: ["userId"], where: { agentId: id } });
    const returning = open
      ? await tx.agentSnapshot.findMany({ where: { standsInFor: id }, select: { ownerId: true } })
      : [];
    const concerned = [ownerId, ...users.map((user) => user.userId), ...returning.map((row) => row.ownerId)];
    // In one order, so that two such transactions cannot wait for each other.
    for (const userId of new Set(concerned.filter((each) => each !== null).sort())) {
      await lock(tx, userId);
      if (previous && userId !== ownerId) {
        await (open ? dismissStandIn : leaveStandIn)(deps, tx, previous, userId);
      }
      await announce(tx, clock, userId, [{ subject: "library", subjectId: id }]);
    }
    await tx.agentSnapshot.upsert({ where: { id }, create: row, update: row, select: { id: true } });
    return true;
  });
}

/** A Realm that was set up anew hands out old handles. Its starter agents take over their namesakes' conversations. */
async function succeedNamesake(tx: Transaction, { id, handle, ownerId }: AgentDossier): Promise<void> {
  const namesake = await tx.agentSnapshot.findUnique({ where: { handle } });
  if (!namesake) return;
  const data = ownerId || namesake.ownerId ? { handle: namesake.id } : { id };
  await tx.agentSnapshot.update({ where: { handle }, data });
}
