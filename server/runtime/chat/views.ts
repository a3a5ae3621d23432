import type { ChatState, Conversation, Message } from "#contracts/conversation.ts";
import { Prisma, type Transaction } from "#platform";

type MessageRecord = Omit<Message, "createdAt"> & { createdAt: Date };
type ConversationRecord = Omit<Conversation, "updatedAt"> & { updatedAt: Date };

/** Reads messages as clients see them. `source` names the rows `m`, and must already have checked their owner. */
export async function selectMessages(tx: Transaction, source: Prisma.Sql): Promise<Message[]> {
  // Two branches, because `IS NOT DISTINCT FROM` cannot use the index.
  const rows = await tx.$queryRaw<MessageRecord[]>`
    SELECT m.id, m."conversationId", m."parentId", m.speaker, m.text, m.reasoning, m.status, m."finishReason",
      m.failure, m.presentation, m.revision, m."createdAt",
      CASE WHEN m."parentId" IS NULL
        THEN ARRAY(SELECT s.id::text FROM messages s
          WHERE s."conversationId" = m."conversationId" AND s."parentId" IS NULL ORDER BY s.serial)
        ELSE ARRAY(SELECT s.id::text FROM messages s
          WHERE s."conversationId" = m."conversationId" AND s."parentId" = m."parentId" ORDER BY s.serial)
      END AS "siblingIds"
    ${source}`;
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** Reads a user's conversations as clients see them. `filter` may name the rows `c`. */
export async function selectConversations(tx: Transaction, userId: string, filter: Prisma.Sql) {
  const rows = await tx.$queryRaw<ConversationRecord[]>`
    SELECT c.id, c."agentId", c.locale, c."leafId", c.unread, c.revision, c."updatedAt",
      coalesce((
        SELECT left(coalesce(nullif(leaf.text, ''), (SELECT text FROM messages WHERE id = leaf."parentId")), 160)
        FROM messages leaf WHERE leaf.id = c."leafId"
      ), '') AS preview
    FROM conversation_anchors c WHERE c."userId" = ${userId}::uuid ${filter}`;
  return rows.map((row): Conversation => ({ ...row, updatedAt: row.updatedAt.toISOString() }));
}

/** The present state of those of the given conversations and messages that belong to the user. */
export async function readState(
  tx: Transaction,
  userId: string,
  conversationIds: string[],
  messageIds: string[],
): Promise<ChatState> {
  // Conversations first: messages are never taken away, so the leaf that one names is sure to be readable.
  const conversations = await selectConversations(
    tx,
    userId,
    Prisma.sql`AND c.id = ANY(${conversationIds}::uuid[])`,
  );
  const messages = await selectMessages(
    tx,
    Prisma.sql`FROM messages m WHERE m.id = ANY(${messageIds}::uuid[])
      AND (SELECT "userId" FROM conversation_anchors WHERE id = m."conversationId") = ${userId}::uuid
      ORDER BY m.serial`,
  );
  return { conversations, messages };
}
