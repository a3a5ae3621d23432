import {
  announce,
  type Clock,
  gathered,
  insertRow,
  type MessageRow,
  Prisma,
  type Transaction,
} from "#platform";

type Appended = Pick<MessageRow, "id" | "conversationId" | "parentId" | "depth" | "createdAt">;

/** `moveThread` and `touchAnchor` for the one case in which a single slot changes, so that many can go at once. */
const moveOn = gathered<Appended>(
  'id uuid, "conversationId" uuid, "parentId" uuid, depth int, "createdAt" timestamptz',
  Prisma.sql`
    WITH slot AS (
      INSERT INTO thread_slots ("conversationId", depth, "messageId") SELECT "conversationId", depth, id FROM given
    ), passed AS (
      UPDATE messages SET "passedOver" = true WHERE id = ANY(ARRAY(
        SELECT sibling.id FROM given, LATERAL (
          SELECT id FROM messages WHERE "conversationId" = given."conversationId" AND "parentId" = given."parentId"
          UNION ALL
          SELECT id FROM messages WHERE "conversationId" = given."conversationId" AND "parentId" IS NULL AND given."parentId" IS NULL
        ) sibling WHERE sibling.id <> given.id
      ))
    )
    UPDATE conversation_anchors c
    SET "leafId" = given.id, unread = unread + 1, "archivedAt" = NULL, "updatedAt" = given."createdAt", revision = revision + 1
    FROM given WHERE c.id = given."conversationId"`,
  ({ conversationId }) => conversationId,
);

/** Adds a finished, unread message under the thread's last. The caller holds the account's lock. */
export async function appendMessage(
  tx: Transaction,
  clock: Clock,
  userId: string,
  message: Appended & Partial<MessageRow>,
): Promise<void> {
  const { id, conversationId, parentId, depth, createdAt } = message;
  await insertRow(tx, "messages", message);
  await moveOn(tx, { id, conversationId, parentId, depth, createdAt });
  await announce(tx, clock, userId, [
    { subject: "message", subjectId: id },
    { subject: "conversation", subjectId: conversationId },
  ]);
}
