import { LRUCache } from "lru-cache";
import type { AgentSnapshot, Transaction } from "#platform";

export type SnapshotCache = LRUCache<string, AgentSnapshot>;

export const createSnapshotCache = (): SnapshotCache =>
  new LRUCache({ maxSize: 16_000_000, sizeCalculation: (agent) => JSON.stringify(agent).length });

/** For a caller that knows the agent's present stamp, and would otherwise read the same Soul for every hook. */
export async function readSnapshot(
  { snapshots }: { snapshots: SnapshotCache },
  tx: Transaction,
  id: string,
  stamp: string,
): Promise<AgentSnapshot> {
  const known = snapshots.get(id);
  if (known?.stamp === stamp) return known;
  const agent = await tx.agentSnapshot.findUniqueOrThrow({ where: { id } });
  snapshots.set(id, agent);
  return agent;
}
