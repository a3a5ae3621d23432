import { type ReplicationMove, replicationMoves } from "#contracts/memory.ts";
import { Prisma, type Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";

/** The replication state after a move. A record in a state that the move does not start from stays in it. */
export function stateAfter(move: ReplicationMove): Prisma.Sql {
  const { from, to } = replicationMoves[move];
  return Prisma.sql`CASE WHEN replication::text = ANY(${[...from]}::text[]) THEN ${to}::"Replication" ELSE replication END`;
}

/** Has substrates and Realm follow a change to these records. */
export async function startVersion(
  { clock }: CognitionDeps,
  tx: Transaction,
  ids: string[],
  move: ReplicationMove = "revise",
): Promise<void> {
  await tx.$executeRaw`
    WITH changed AS (
      SELECT id, "circleId", row_number() OVER (PARTITION BY "circleId" ORDER BY seq) AS place
      FROM memories WHERE id = ANY(${ids}::uuid[])
    ), circles AS (
      UPDATE memory_circles c SET head = head + count
      FROM (SELECT "circleId", count(*) FROM changed GROUP BY "circleId") counted WHERE c.id = counted."circleId"
      RETURNING c.id, head - count AS "lastSeq"
    )
    UPDATE memories m SET seq = "lastSeq" + place, version = version + 1, replication = ${stateAfter(move)},
      "replicateAt" = CASE WHEN NOT candidate AND ${stateAfter(move)} <> 'conflict' THEN ${clock.now()}::timestamptz END
    FROM changed JOIN circles ON circles.id = changed."circleId" WHERE m.id = changed.id`;
}
