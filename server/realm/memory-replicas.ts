import type { RealmDeps } from "./deps.ts";

export interface Replica {
  id: string;
  agentId: string;
  bank: string;
  kind: string;
  audience: object;
  text: string;
  at: Date;
  /** Names this version, and is the write's idempotency key. */
  stamp: string;
  /** The versions that it may replace. Any other is a conflict. */
  replaces: string[];
  invalidated: boolean;
}

export type ReplicaOutcome = "synced" | "conflict" | "invalidated";

/** Stores each version once, however often it is sent. An invalidation beats any version, and is for ever. */
export function storeReplicas({ db }: RealmDeps, replicas: Replica[]): Promise<Map<string, ReplicaOutcome>> {
  return db.$transaction(async (tx) => {
    // One writer at a time, so that invalidations are numbered in commit order.
    await tx.$executeRaw`LOCK realm.memory_replicas IN EXCLUSIVE MODE`;
    const stored = await tx.memoryReplica.findMany({
      where: { id: { in: replicas.map(({ id }) => id) } },
      select: { id: true, stamp: true, invalidation: true },
    });
    const held = new Map(stored.map((replica) => [replica.id, replica]));
    const outcomes = new Map<string, ReplicaOutcome>();
    const fresh = replicas.filter(({ id, stamp, replaces, invalidated }) => {
      const present = held.get(id);
      const follows = !present || present.stamp === stamp || replaces.includes(present.stamp);
      outcomes.set(
        id,
        invalidated || present?.invalidation ? "invalidated" : follows ? "synced" : "conflict",
      );
      return !present?.invalidation && (invalidated || (follows && present?.stamp !== stamp));
    });
    await tx.$executeRaw`
      INSERT INTO realm.memory_replicas (id, "agentId", bank, kind, audience, at, stamp, text, invalidation)
      SELECT id, "agentId", bank, kind, audience, at, stamp, CASE WHEN invalidated THEN '' ELSE text END,
        CASE WHEN invalidated
          THEN (SELECT coalesce(max(invalidation), 0) FROM realm.memory_replicas) + row_number() OVER () END
      FROM jsonb_to_recordset(${JSON.stringify(fresh)}::text::jsonb) AS sent(
        id uuid, "agentId" uuid, bank text, kind text, audience jsonb, at timestamptz, stamp text, text text,
        invalidated boolean
      )
      ON CONFLICT (id) DO UPDATE SET "agentId" = excluded."agentId", bank = excluded.bank,
        audience = excluded.audience, stamp = excluded.stamp, text = excluded.text,
        invalidation = excluded.invalidation, writes = memory_replicas.writes + 1`;
    return outcomes;
  });
}

export function readReplica({ db }: RealmDeps, id: string) {
  return db.memoryReplica.findUnique({ where: { id }, select: { text: true, stamp: true } });
}

/** The next invalidations after a number, oldest first. */
export function invalidatedSince({ db }: RealmDeps, after: number, take: number) {
  return db.$queryRaw<{ id: string; invalidation: number }[]>`
    SELECT id, invalidation FROM realm.memory_replicas WHERE invalidation > ${after} ORDER BY invalidation LIMIT ${take}`;
}
