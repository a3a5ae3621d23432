import type { FoundMessage, SearchPage, SearchRequest } from "#contracts/search.ts";
import { Prisma } from "#platform";
import { requireAnchor } from "../chat/anchors.ts";
import type { RuntimeDeps } from "../deps.ts";
import { parseQuery, type Query } from "./parse-query.ts";
import { snippetOf } from "./snippet.ts";

const pageSize = 20;
const mostTitles = 8;

type MessageRecord = Omit<FoundMessage, "snippet" | "createdAt"> & { text: string; createdAt: Date };

const holdsPhrases = (text: Prisma.Sql, { phrases }: Query) =>
  Prisma.sql`NOT EXISTS (SELECT FROM unnest(${phrases}::text[]) phrase WHERE strpos(normalize(${text}, NFKC), phrase) = 0)`;

/** Finds the messages, on any branch, and the titles that hold every word of a query. */
export async function searchConversations(
  { db }: RuntimeDeps,
  userId: string,
  request: SearchRequest,
): Promise<SearchPage> {
  const { conversationId, cursor } = request;
  if (conversationId) await requireAnchor(db, userId, conversationId);
  const query = await parseQuery(db, request.query);
  if (!query) return { conversations: [], messages: [], nextCursor: undefined };

  const searched = Prisma.sql`conversation_anchors WHERE "userId" = ${userId}::uuid AND "deletedAt" IS NULL AND NOT trial
    ${conversationId ? Prisma.sql`AND id = ${conversationId}::uuid` : Prisma.empty}`;
  const older = cursor
    ? Prisma.sql`AND ("createdAt", "messageId") < (${cursor.createdAt}::timestamptz, ${cursor.messageId}::uuid)`
    : Prisma.empty;
  // OFFSET makes Postgres order the candidates first, and read only as many of their texts as the page needs.
  const readMessages = db.$queryRaw<MessageRecord[]>`
    SELECT hit."messageId", hit."conversationId", hit."createdAt", found.* FROM (
      SELECT "messageId", "conversationId", "createdAt" FROM message_terms
      WHERE "userId" = ${userId}::uuid AND terms @@ ${query.tsquery}::tsquery ${older}
        AND "conversationId" = ANY(ARRAY(SELECT id FROM ${searched}))
      ORDER BY "createdAt" DESC, "messageId" DESC OFFSET 0
    ) hit, LATERAL (
      SELECT m.speaker, m."speakerName", m.text, c."agentId", c.title, c."archivedAt" IS NOT NULL AS archived
      FROM messages m JOIN conversation_anchors c ON c.id = m."conversationId"
      WHERE m.id = hit."messageId" AND m."deletedAt" IS NULL AND ${holdsPhrases(Prisma.sql`m.text`, query)} OFFSET 0
    ) found
    ORDER BY hit."createdAt" DESC, hit."messageId" DESC LIMIT ${pageSize + 1}`;
  const readTitles = db.$queryRaw<{ conversationId: string; agentId: string; title: string }[]>`
    SELECT id AS "conversationId", "agentId", title FROM ${searched} AND title <> ''
      AND search_terms(title) @@ ${query.tsquery}::tsquery AND ${holdsPhrases(Prisma.sql`title`, query)}
    ORDER BY "updatedAt" DESC LIMIT ${mostTitles}`;
  const [found, titled] = await Promise.all([readMessages, cursor || conversationId ? [] : readTitles]);

  const messages = found.slice(0, pageSize).map(({ text, createdAt, ...message }) => ({
    ...message,
    createdAt: createdAt.toISOString(),
    snippet: snippetOf(text, query),
  }));
  const last = found.length > pageSize ? messages.at(-1) : undefined;
  return {
    conversations: titled.map((conversation) => ({
      ...conversation,
      title: snippetOf(conversation.title, query),
    })),
    messages,
    nextCursor: last && { createdAt: last.createdAt, messageId: last.messageId },
  };
}
