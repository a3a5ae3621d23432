// A summary must not keep saying what a message no longer says. It lies dormant until that message is as it was.
import type { MessageRow, Prisma, Transaction } from "#platform";

export const awake = { changedSince: { equals: {} }, text: { not: "" } } satisfies Prisma.SummaryWhereInput;

/** Names what a summary reads of a message. Its words never change, but for a continuation. */
const readingOf = ({ id, text, hidden, forgotten, deletedAt }: MessageRow) =>
  hidden || forgotten || deletedAt || !text ? "" : `${id} ${text.length}`;

/** Tells the summaries that run through a message that it has changed, or has taken another version's place. */
export async function noteForSummaries(
  tx: Transaction,
  before: MessageRow,
  after: MessageRow,
): Promise<void> {
  const { id, conversationId, depth } = after;
  const [was, is, place] = [readingOf(before), readingOf(after), String(depth)];
  if (was === is) return;
  // A version takes over what followed the other, but not a summary that ends with it.
  const leastDepth = before.id === id ? depth : depth + 1;
  // Each walk goes up from a summary's end, and leaps once it has joined the branch in view.
  await tx.$executeRaw`
    WITH RECURSIVE thread AS NOT MATERIALIZED (
      SELECT depth, "messageId" FROM thread_slots WHERE "conversationId" = ${conversationId}::uuid
    ), walk AS (
      SELECT id AS "summaryId", "throughId" AS id, "throughDepth" AS depth FROM summaries
      WHERE "conversationId" = ${conversationId}::uuid AND "throughDepth" >= ${leastDepth}::int
      UNION ALL
      SELECT "summaryId", up.* FROM walk, LATERAL (
        (SELECT "messageId", depth FROM thread
          WHERE depth = ${depth}::int AND walk.id = (SELECT "messageId" FROM thread WHERE depth = walk.depth))
        UNION ALL
        (SELECT "parentId", walk.depth - 1 FROM messages WHERE id = walk.id)
        LIMIT 1
      ) up WHERE walk.depth > ${depth}::int
    )
    UPDATE summaries SET "changedSince" = CASE WHEN "changedSince"->>${place}::text = ${is}::text
      THEN "changedSince" - ${place}::text
      ELSE jsonb_build_object(${place}::text, ${was}::text) || "changedSince" END
    WHERE id IN (SELECT "summaryId" FROM walk WHERE id = ${id}::uuid)`;
}

/** For a deletion that has become final. The rows stay, to show how far back a new summary should reach. */
export async function eraseSummaries(
  tx: Transaction,
  conversationId: string,
  deletionId: string,
): Promise<void> {
  await tx.$executeRaw`
    UPDATE summaries SET text = '' WHERE "conversationId" = ${conversationId}::uuid
      AND ("changedSince" <> '{}' OR (SELECT "deletionId" FROM messages WHERE id = "throughId") = ${deletionId}::uuid)`;
}

/** For a message whose memory has been withdrawn. That reaches the dormant summaries that once read it, too. */
export async function eraseFromSummaries(tx: Transaction, message: MessageRow): Promise<void> {
  const { id, conversationId, depth } = message;
  await noteForSummaries(tx, message, { ...message, forgotten: true });
  await tx.$executeRaw`
    UPDATE summaries SET text = '' WHERE "conversationId" = ${conversationId}::uuid
      AND starts_with("changedSince"->>${String(depth)}::text, ${id}::text)`;
}
