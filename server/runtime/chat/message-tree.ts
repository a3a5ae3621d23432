// Every walk here starts at a known message and stops at a bound, so none grows with a conversation's length.
// Each step is a LATERAL lookup by key: left to itself, the planner may scan the whole table for a step.
import { type MessageRow, Prisma, type Transaction } from "#platform";

export type Place = Pick<MessageRow, "id" | "depth">;

/** The columns that put a new message under a parent. */
export function under(parent: Place | null) {
  return parent ? { parentId: parent.id, depth: parent.depth + 1 } : { parentId: null, depth: 0 };
}

export async function findMessage(tx: Transaction, id: string | null): Promise<MessageRow | null> {
  return id ? tx.message.findUnique({ where: { id } }) : null;
}

/** A query for the child that was last in view under a parent, or under none. Failing that it is the newest. */
export function chosenChild(conversationId: Prisma.Sql, parentId: Prisma.Sql | null): Prisma.Sql {
  return Prisma.sql`
    SELECT id FROM messages
    WHERE "conversationId" = ${conversationId} AND NOT vanished
      AND ${parentId ? Prisma.sql`"parentId" = ${parentId}` : Prisma.sql`"parentId" IS NULL`}
    ORDER BY "passedOver", serial DESC LIMIT 1`;
}

/** Where a branch ends, going the way that was last taken at every fork. */
export async function endOfBranch(tx: Transaction, { id, conversationId }: MessageRow): Promise<string> {
  const [end] = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE branch AS (
      SELECT ${id}::uuid AS id, 0 AS steps
      UNION ALL
      SELECT child.id, branch.steps + 1
      FROM branch, LATERAL (${chosenChild(Prisma.sql`${conversationId}::uuid`, Prisma.sql`branch.id`)}) child
    )
    SELECT id FROM branch ORDER BY steps DESC LIMIT 1`;
  return end?.id ?? id;
}

/** Call this when a message has lost children. It returns the deleted messages that now link to nothing. */
export async function dropBareLinks(tx: Transaction, id: string): Promise<string[]> {
  const dropped = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE bare AS (
      SELECT NULL::uuid AS id, ${id}::uuid AS "parentId"
      UNION ALL
      SELECT m.id, m."parentId"
      FROM bare, LATERAL (SELECT * FROM messages WHERE id = bare."parentId" LIMIT 1) m
      WHERE m."deletedAt" IS NOT NULL AND (
        SELECT child.id FROM messages child
        WHERE child."conversationId" = m."conversationId" AND child."parentId" = m.id
          AND NOT child.vanished AND child.id IS DISTINCT FROM bare.id LIMIT 1
      ) IS NULL
    )
    UPDATE messages SET vanished = true WHERE id = ANY(ARRAY(SELECT id FROM bare)) RETURNING id`;
  return idsOf(dropped);
}

/** Call this when messages have come to life. It returns the deleted ancestors that are links again. */
export async function restoreLinks(tx: Transaction, ids: string[]): Promise<string[]> {
  const restored = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE links AS (
      SELECT NULL::uuid AS id, "parentId" FROM messages WHERE id = ANY(${ids}::uuid[])
      UNION
      SELECT m.id, m."parentId"
      FROM links, LATERAL (SELECT * FROM messages WHERE id = links."parentId" LIMIT 1) m WHERE m.vanished
    )
    UPDATE messages SET vanished = false WHERE id = ANY(ARRAY(SELECT id FROM links)) RETURNING id`;
  return idsOf(restored);
}

export function idsOf(rows: { id: string }[]): string[] {
  return rows.map((row) => row.id);
}
