// What consolidation and reconciliation have yet to read.
import type { Belief } from "#contracts/memory.ts";
import { dayMs, fromNow, type MemoryCircle, type Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { awake, type MemoryRecord, recordColumns } from "./records.ts";

/** Takes a circle whose consolidation is due, of a user who consents and is not waiting for a model. */
export async function claimDueCircle(
  { db, clock }: CognitionDeps,
  until: Date,
): Promise<MemoryCircle | undefined> {
  const [circle] = await db.$queryRaw<MemoryCircle[]>`
    UPDATE memory_circles SET "consolidateAt" = ${until}::timestamptz WHERE id = (
      SELECT id FROM memory_circles c
      WHERE "consolidateAt" <= ${clock.now()}::timestamptz
        AND (SELECT "memoryConsentAt" FROM users WHERE id = c."userId") IS NOT NULL
        AND NOT EXISTS (SELECT FROM workflows WHERE "leaseUntil" IS NOT NULL AND "userId" = c."userId")
      ORDER BY "consolidateAt" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    ) RETURNING *`;
  return circle;
}

/** A record written meanwhile has set a time of its own, which stands. */
export async function releaseCircle(
  { db }: CognitionDeps,
  { id, consolidateAt }: MemoryCircle,
  dueAt: Date | null,
) {
  await db.memoryCircle.updateMany({ where: { id, consolidateAt }, data: { consolidateAt: dueAt } });
}

/** The oldest first. */
export function readUnreviewed(
  { db }: CognitionDeps,
  circleId: string,
  limit: number,
): Promise<MemoryRecord[]> {
  return db.$queryRaw`
    SELECT ${recordColumns} FROM (
      SELECT * FROM memories m WHERE "circleId" = ${circleId}::uuid AND unreviewed AND ${awake} ORDER BY seq LIMIT ${limit}
    ) m ORDER BY seq`;
}

/** Swipes that nobody has come back to are given up too, or they would be looked at for ever. */
export async function markReviewed({ clock }: CognitionDeps, tx: Transaction, records: MemoryRecord[]) {
  const last = records.at(-1);
  if (!last) return;
  await tx.$executeRaw`
    UPDATE memories m SET unreviewed = false
    WHERE "circleId" = ${last.circleId}::uuid AND unreviewed AND seq <= ${last.seq} AND (
      id = ANY(${records.map(({ id }) => id)}::uuid[])
      OR at < ${fromNow(clock, -dayMs)}::timestamptz AND NOT ${awake}
    )`;
}

export async function giveUpReview(_: CognitionDeps, tx: Transaction, userId: string): Promise<void> {
  await tx.memory.updateMany({
    where: { unreviewed: true, circle: { userId } },
    data: { unreviewed: false, unmined: true },
  });
}

export async function askForReview({ clock }: CognitionDeps, tx: Transaction, userId: string): Promise<void> {
  await tx.memory.updateMany({
    where: { userId, unmined: true },
    data: { unreviewed: true, unmined: false },
  });
  await tx.memoryCircle.updateMany({ where: { userId }, data: { consolidateAt: clock.now() } });
}

/** Beliefs about something that Realm has changed since they were checked. */
export function readUncheckedBeliefs({ db }: CognitionDeps, limit: number): Promise<MemoryRecord[]> {
  return db.$queryRaw`
    SELECT ${recordColumns} FROM memories m
    WHERE belief IS NOT NULL AND CASE WHEN belief #>> '{check,stamp}' <>
        (SELECT stamp FROM agent_snapshots WHERE id = (belief #>> '{check,agentId}')::uuid)
      THEN (SELECT "memoryConsentAt" FROM users WHERE id = m."userId") IS NOT NULL AND ${awake} END
    LIMIT ${limit}`;
}

export async function noteCheck(
  _: CognitionDeps,
  tx: Transaction,
  id: string,
  belief: Belief,
): Promise<void> {
  await tx.memory.updateMany({ where: { id, withdrawnAt: null }, data: { belief: { ...belief } } });
}
