import type { MessageRow, Transaction } from "#platform";

/**
 * Makes the thread end with this message, and notes the way taken at each fork. It costs as much as the stretch
 * that changes, which is mostly a row or two.
 */
export async function moveThread(
  tx: Transaction,
  conversationId: string,
  leafId: string | null,
): Promise<void> {
  await tx.$executeRaw`
    WITH RECURSIVE changed AS (
      SELECT id, "parentId", depth FROM messages WHERE id = ${leafId}::uuid
      UNION ALL
      SELECT m.id, m."parentId", m.depth
      FROM changed, LATERAL (SELECT * FROM messages WHERE id = changed."parentId" LIMIT 1) m
      WHERE m.id IS DISTINCT FROM (
        SELECT "messageId" FROM thread_slots WHERE "conversationId" = ${conversationId}::uuid AND depth = m.depth
      )
    ), chosen AS (
      UPDATE messages SET "passedOver" = NOT "passedOver" WHERE id = ANY(ARRAY(
        SELECT sibling.id FROM changed, LATERAL (
          SELECT id, "passedOver" FROM messages
          WHERE "conversationId" = ${conversationId}::uuid AND "parentId" = changed."parentId"
          UNION ALL
          SELECT id, "passedOver" FROM messages
          WHERE "conversationId" = ${conversationId}::uuid AND "parentId" IS NULL AND changed."parentId" IS NULL
          OFFSET 0
        ) sibling
        WHERE sibling."passedOver" = (sibling.id = changed.id)
      ))
    ), dropped AS (
      DELETE FROM thread_slots
      WHERE "conversationId" = ${conversationId}::uuid AND depth > (SELECT coalesce(max(depth), -1) FROM changed)
    )
    INSERT INTO thread_slots ("conversationId", depth, "messageId")
    SELECT ${conversationId}::uuid, depth, id FROM changed
    ON CONFLICT ("conversationId", depth) DO UPDATE SET "messageId" = excluded."messageId"`;
}

/** The message that the thread holds at this one's depth. */
export async function slotAt(tx: Transaction, { conversationId, depth }: MessageRow): Promise<string | null> {
  const slot = await tx.threadSlot.findUnique({ where: { conversationId_depth: { conversationId, depth } } });
  return slot?.messageId ?? null;
}

export async function lastLivingSlot(tx: Transaction, conversationId: string): Promise<string | null> {
  const [slot] = await tx.$queryRaw<{ messageId: string }[]>`
    SELECT "messageId" FROM thread_slots
    WHERE "conversationId" = ${conversationId}::uuid
      AND (SELECT "deletedAt" FROM messages WHERE id = "messageId") IS NULL
    ORDER BY depth DESC LIMIT 1`;
  return slot?.messageId ?? null;
}
