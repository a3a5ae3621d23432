import type { MemoryRecord } from "#cognition";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { glassOpenMs } from "#contracts/governance.ts";
import { isModerator } from "#contracts/roles.ts";
import { fromNow, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

/** A moderator of the instance, or of some worlds. The second sees only what was shared with those. */
export interface Mandate {
  account: Account;
  worldIds?: string[];
}

export async function findMandate({ realm }: RuntimeDeps, account: Account): Promise<Mandate | null> {
  if (isModerator(account)) return { account };
  const worldIds = await realm.moderatedWorlds(account.id);
  return worldIds.length > 0 ? { account, worldIds } : null;
}

export function covers({ worldIds }: Mandate, { bank, worldId }: MemoryRecord): boolean {
  return !worldIds || (bank === "WORLD_SHARED" && worldIds.includes(worldId));
}

/** A private record's words need an open report from its user, or this moderator's own break-glass. */
export async function readableBy(
  { clock }: RuntimeDeps,
  tx: Transaction,
  mandate: Mandate,
  records: MemoryRecord[],
) {
  const ids = records.map(({ id }) => id);
  const moderatorId = mandate.account.id;
  const reports = await tx.memoryReport.findMany({ where: { memoryId: { in: ids }, closedAt: null } });
  const breaks = await tx.moderatorAction.findMany({
    where: { moderatorId, type: "memory.glass-broken", at: { gt: fromNow(clock, -glassOpenMs) } },
    select: { memoryIds: true },
  });
  const opened = new Set([
    ...reports.map(({ memoryId }) => memoryId),
    ...breaks.flatMap(({ memoryIds }) => memoryIds),
  ]);
  return (record: MemoryRecord): boolean =>
    covers(mandate, record) &&
    (record.bank === "WORLD_SHARED" || record.userId === moderatorId || opened.has(record.id));
}

export async function requireCovered(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  mandate: Mandate,
  ids: string[],
) {
  const records = await cognition.read(tx, [...new Set(ids)]);
  if (records.length < new Set(ids).size || !records.every((record) => covers(mandate, record))) {
    throw new WayfolkError("NOT_FOUND");
  }
  return records;
}

/** A moderator acts only on what they may read. */
export async function requireOpen(deps: RuntimeDeps, tx: Transaction, mandate: Mandate, ids: string[]) {
  const records = await requireCovered(deps, tx, mandate, ids);
  const mayRead = await readableBy(deps, tx, mandate, records);
  if (!records.every((record) => record.withdrawnAt || mayRead(record)))
    throw new WayfolkError("MEMORY_SEALED");
  return records;
}
