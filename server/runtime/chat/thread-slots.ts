import type { Transaction } from "#platform";

/** Makes the thread end with this message. It costs as much as the stretch that changes, which is mostly a row or two. */
export async function moveThread(tx: Transaction, conversationId: string, leafId: string): Promise<void> {
  await tx.$executeRaw`
    WITH RECURSIVE changed AS (
      SELECT id, "parentId", depth FROM messages WHERE id = ${leafId}::uuid
      UNION ALL
      SELECT m.id, m."parentId", m.depth
      FROM changed, LATERAL (SELECT * FROM messages WHERE id = changed."parentId" LIMIT 1) m
      WHERE m.id IS DISTINCT FROM (
        SELECT "messageId" FROM thread_slots WHERE "conversationId" = ${conversationId}::uuid AND depth = m.depth
      )
    ), dropped AS (
      DELETE FROM thread_slots
      WHERE "conversationId" = ${conversationId}::uuid AND depth > (SELECT max(depth) FROM changed)
    )
    INSERT INTO thread_slots ("conversationId", depth, "messageId")
    SELECT ${conversationId}::uuid, depth, id FROM changed
    ON CONFLICT ("conversationId", depth) DO UPDATE SET "messageId" = excluded."messageId"`;
}
