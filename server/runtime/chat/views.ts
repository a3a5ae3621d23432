import type { ChatState, Conversation, Message } from "#contracts/conversation.ts";
import { plainWords } from "#contracts/plain-words.ts";
import { Prisma, type Transaction } from "#platform";
import { chosenChild } from "./message-tree.ts";

type MessageRecord = Omit<Message, "createdAt"> & { createdAt: Date };
type ConversationRecord = Omit<Conversation, "updatedAt"> & { updatedAt: Date };

/** Reads messages as clients see them. `source` names the rows `m`, and must already have checked their owner. */
export async function selectMessages(tx: Transaction, source: Prisma.Sql): Promise<Message[]> {
  // Two branches, because `IS NOT DISTINCT FROM` cannot use the index.
  const rows = await tx.$queryRaw<MessageRecord[]>`
    SELECT m.id, m."conversationId", m."parentId", m.speaker, m."speakerName", m.status, m."finishReason",
      CASE WHEN m."deletedAt" IS NULL THEN m.text ELSE '' END AS text,
      CASE WHEN m."deletedAt" IS NULL THEN m.reasoning ELSE '' END AS reasoning,
      m.failure, m.presentation, m.hidden, m.withheld, m.proactive, m."hasHooks", m.pinned, m.revision, m."createdAt",
      cardinality(m."memoryIds") AS "memoriesUsed",
      m."originId" IS NOT NULL AS edited, m."deletedAt" IS NOT NULL AS deleted,
      (SELECT revision FROM conversation_anchors WHERE id = m."conversationId") AS "siblingsAsOf",
      CASE WHEN m."parentId" IS NULL
        THEN ARRAY(SELECT s.id::text FROM messages s
          WHERE s."conversationId" = m."conversationId" AND s."parentId" IS NULL AND NOT s.vanished
          ORDER BY s.serial)
        ELSE ARRAY(SELECT s.id::text FROM messages s
          WHERE s."conversationId" = m."conversationId" AND s."parentId" = m."parentId" AND NOT s.vanished
          ORDER BY s.serial)
      END AS "siblingIds"
    ${source}`;
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

const previewCharacters = 100;

/** Reads a user's conversations as clients see them. `filter` may name the rows `c`. */
export async function selectConversations(tx: Transaction, userId: string, filter: Prisma.Sql) {
  const rows = await tx.$queryRaw<ConversationRecord[]>`
    SELECT c.id, c."agentId", c.locale, c.kind, c.title, c."personaId", c."routeId", c."lorebookId", c.note, c.trial,
      c."archivedAt" IS NOT NULL AS archived, c."deletedAt" IS NOT NULL AS deleted,
      c."leafId", c.unread, c.revision, c."updatedAt",
      CASE WHEN c."leafId" IS NULL
        THEN (${chosenChild(Prisma.sql`c.id`, null)})
        ELSE (${chosenChild(Prisma.sql`c.id`, Prisma.sql`c."leafId"`)})
      END AS "laterId",
      ARRAY(SELECT id::text FROM messages WHERE "conversationId" = c.id AND pinned AND "deletedAt" IS NULL
        ORDER BY depth, serial) AS "pinnedIds",
      ARRAY(SELECT id::text FROM messages m WHERE "conversationId" = c.id AND pinned AND "deletedAt" IS NULL
        AND id IS DISTINCT FROM (SELECT "messageId" FROM thread_slots WHERE "conversationId" = c.id AND depth = m.depth)
      ) AS "pinnedElsewhereIds",
      coalesce((
        SELECT right(coalesce(
          nullif(leaf.text, ''),
          (SELECT text FROM messages WHERE id = leaf."parentId" AND "deletedAt" IS NULL)
        ), 1000)
        FROM messages leaf WHERE leaf.id = c."leafId" AND c."deletedAt" IS NULL
      ), '') AS preview
    FROM conversation_anchors c WHERE c."userId" = ${userId}::uuid ${filter}`;
  return rows.map(
    (row): Conversation => ({
      ...row,
      preview: lastWords(row.preview),
      updatedAt: row.updatedAt.toISOString(),
    }),
  );
}

function lastWords(text: string): string {
  const characters = [...plainWords(text)];
  return (characters.length > previewCharacters ? "…" : "") + characters.slice(-previewCharacters).join("");
}

/** The present state of those of the given conversations and messages that belong to the user. */
export async function readState(
  tx: Transaction,
  userId: string,
  conversationIds: string[],
  messageIds: string[],
): Promise<ChatState> {
  // Conversations first: a message's row lasts as long as its conversation, so the leaf that one names is sure to be readable.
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
