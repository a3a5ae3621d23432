import { announce, fromNow, inAccount, type MemoryRow, Prisma } from "#platform";
import type { Replica, ReplicaOutcome } from "#realm";
import type { CognitionDeps } from "./deps.ts";
import { idsOf } from "./records.ts";
import { stateAfter } from "./versions.ts";

const batchSize = 200;
// If the worker dies, its batch is due again after this.
const claimMs = 60_000;

type Sent = Replica & Pick<MemoryRow, "userId" | "version">;

// A restored backup counts its versions again, so the number alone does not name one.
const stamp = Prisma.raw(`version || ':' || left(md5("circleId" || text), 16)`);

export async function isReplicationDue({ db, clock }: CognitionDeps): Promise<boolean> {
  const due = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM memories WHERE "replicateAt" <= ${clock.now()}::timestamptz ORDER BY "replicateAt" LIMIT 1`;
  return due.length > 0;
}

/** Tells Realm of one batch of what is due. Returns how many it sent, and those that Realm has invalidated. */
export async function replicateBatch(deps: CognitionDeps) {
  const { db, clock, realm } = deps;
  const claimedUntil = fromNow(clock, claimMs);
  // A version is noted before it is sent, so that one whose answer was lost is never taken for another writer's.
  const batch = await db.$queryRaw<Sent[]>`
    UPDATE memories m SET "replicateAt" = ${claimedUntil}::timestamptz,
      "realmStamps" = array_remove("realmStamps", ${stamp}) || (${stamp})
    WHERE id = ANY(ARRAY(
      SELECT id FROM memories WHERE "replicateAt" <= ${clock.now()}::timestamptz
      ORDER BY "replicateAt" LIMIT ${batchSize} FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING id, "userId", "agentId", bank, kind, at, version, ${stamp} AS stamp, "realmStamps" AS replaces,
      "withdrawnAt" IS NOT NULL AS invalidated, CASE WHEN "withdrawnAt" IS NULL THEN text ELSE '' END AS text,
      (SELECT jsonb_strip_nulls(to_jsonb(audience)) FROM (
        SELECT "userId", "personaId", "storyId", "worldId" FROM memory_circles WHERE id = m."circleId"
      ) audience) AS audience`;
  if (batch.length === 0) return { sent: 0, invalidatedIds: [] };
  const outcomes = await realm.storeReplicas(batch).catch(async (error: unknown) => {
    await db.$executeRaw`
      UPDATE memories SET "replicateAt" = ${clock.now()}::timestamptz WHERE id = ANY(ARRAY(
        SELECT id FROM memories WHERE id = ANY(${idsOf(batch)}::uuid[]) AND "replicateAt" = ${claimedUntil}::timestamptz
        FOR NO KEY UPDATE SKIP LOCKED
      ))`;
    throw error;
  });
  for (const [userId, own] of Map.groupBy(batch, (sent) => sent.userId))
    await confirm(deps, userId, own, outcomes);
  const refused = batch.filter(({ id, invalidated }) => !invalidated && outcomes.get(id) === "invalidated");
  return { sent: batch.length, invalidatedIds: idsOf(refused) };
}

function confirm(
  { db, clock }: CognitionDeps,
  userId: string,
  batch: Sent[],
  outcomes: Map<string, ReplicaOutcome>,
) {
  const answers = batch.map(({ id, version, stamp }) => ({ id, version, stamp, outcome: outcomes.get(id) }));
  return inAccount(db, userId, async (tx) => {
    await tx.$executeRaw`
      UPDATE memories m SET "replicateAt" = NULL,
        replication = CASE outcome WHEN 'synced' THEN ${stateAfter("sync")} WHEN 'conflict' THEN ${stateAfter("clash")}
          ELSE replication END,
        "realmStamps" = ARRAY[answer.stamp]
      FROM jsonb_to_recordset(${JSON.stringify(answers)}::text::jsonb) AS answer(id uuid, version int, stamp text, outcome text)
      WHERE m.id = answer.id AND m.version = answer.version AND (outcome <> 'invalidated' OR "withdrawnAt" IS NOT NULL)`;
    const agentIds = [...new Set(batch.map(({ agentId }) => agentId))];
    await announce(
      tx,
      clock,
      userId,
      agentIds.map((subjectId) => ({ subject: "memory", subjectId })),
    );
  });
}

/** Hands on what Realm has invalidated and is still served here, as after this database was restored from a backup. */
export async function followInvalidations(
  { db, realm }: CognitionDeps,
  withdraw: (ids: string[]) => Promise<unknown>,
): Promise<void> {
  let realmCursor = (await db.memorySettings.findFirst())?.realmCursor ?? 0;
  for (;;) {
    const news = await realm.invalidatedSince(realmCursor, batchSize);
    const last = news.at(-1);
    if (!last) return;
    const served = await db.memory.findMany({
      where: { id: { in: idsOf(news) }, withdrawnAt: null },
      select: { id: true },
    });
    if (served.length > 0) await withdraw(idsOf(served));
    realmCursor = last.invalidation;
    await db.$executeRaw`
      INSERT INTO memory_settings ("realmCursor") VALUES (${realmCursor})
      ON CONFLICT (id) DO UPDATE SET "realmCursor" = greatest(memory_settings."realmCursor", excluded."realmCursor")`;
  }
}
