// Hooks and journal entries name what they derive from, and are dormant while any of it is.
import { echoedBy, groundsOf } from "#cognition";
import { Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { countStanding } from "../memory/forget-messages.ts";

export interface Sources {
  messageIds: string[];
  memoryIds: string[];
}

/** Something that a model had before it. */
export interface Read extends Sources {
  text: string;
  speaker?: string | null;
}

export const noSources: Sources = { messageIds: [], memoryIds: [] };

const mostGrounds = 3;

export function joinSources(all: Sources[]): Sources {
  return {
    messageIds: [...new Set(all.flatMap(({ messageIds }) => messageIds))],
    memoryIds: [...new Set(all.flatMap(({ memoryIds }) => memoryIds))],
  };
}

/** What a model's words were drawn from. The rest of its prompt is left out, or any edit would undo every plan. */
export function sourcesOf(text: string, read: Read[], names: string[]): Sources {
  return joinSources([
    ...groundsOf(text, read, names).slice(-mostGrounds),
    ...echoedBy(text, read, { names }),
  ]);
}

/** A condition on a row of hooks or of the journal: its messages are in view, in what is still a companion chat. */
export const inView = (row: string) =>
  Prisma.raw(`(
    (${row}."conversationId" IS NULL
      OR (SELECT kind = 'companion' AND "deletedAt" IS NULL FROM conversation_anchors WHERE id = ${row}."conversationId"))
    AND NOT EXISTS (
      SELECT FROM unnest(${row}."messageIds") AS source(id)
      WHERE (SELECT true FROM standing_messages WHERE id = source.id) IS NULL
    )
  )`);

/**
 * Whether a reply has moved or canceled the hook `h`. Only a swipe or a deletion takes that back: an edit does not,
 * nor does whatever becomes of the reply's conversation.
 */
export const hookUndone = Prisma.sql`EXISTS (
  SELECT FROM unnest(h."undoneBy") AS undoing(id) WHERE coalesce((
    SELECT EXISTS (
      SELECT FROM messages shown
      WHERE id = (SELECT "messageId" FROM thread_slots WHERE "conversationId" = reply."conversationId" AND depth = reply.depth)
        AND coalesce("originId", id) = reply.id AND "deletedAt" IS NULL
    ) FROM messages reply WHERE id = undoing.id
  ), true)
)`;

export const hookInView = Prisma.sql`(h.reason <> '' AND ${inView("h")} AND NOT ${hookUndone})`;

/** Those of the rows whose memories are all awake. */
export async function withAwakeMemories<Row extends Pick<Sources, "memoryIds">>(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  rows: Row[],
): Promise<Row[]> {
  const records = await cognition.read(tx, [...new Set(rows.flatMap(({ memoryIds }) => memoryIds))]);
  const awakeIds = new Set(records.flatMap(({ id, awake }) => (awake ? id : [])));
  return rows.filter(({ memoryIds }) => memoryIds.every((id) => awakeIds.has(id)));
}

export async function allStand(deps: RuntimeDeps, tx: Transaction, sources: Sources): Promise<boolean> {
  const { messageIds } = sources;
  if (messageIds.length > 0 && (await countStanding(tx, messageIds)) < messageIds.length) return false;
  return (await withAwakeMemories(deps, tx, [sources])).length > 0;
}

/** For sources that are gone for good. A hook with no words is dormant, and ends when it falls due. */
export async function eraseDerived(tx: Transaction, { messageIds, memoryIds }: Sources): Promise<void> {
  const derived = Prisma.sql`"messageIds" && ${messageIds}::uuid[] OR "memoryIds" && ${memoryIds}::uuid[]`;
  await tx.$executeRaw`
    WITH entries AS (DELETE FROM journal_entries WHERE ${derived})
    UPDATE hooks SET reason = '', failure = NULL WHERE ${derived}`;
}

/** A plan or a thought in another conversation may have come from this one. */
export async function eraseDerivedFrom(
  tx: Transaction,
  { id, userId }: { id: string; userId: string },
): Promise<void> {
  const cited = await tx.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT source.id FROM lives l, LATERAL (
      SELECT unnest("messageIds") FROM hooks WHERE "lifeId" = l.id
      UNION ALL SELECT unnest("messageIds") FROM journal_entries WHERE "lifeId" = l.id
    ) source(id)
    WHERE l."userId" = ${userId}::uuid AND (SELECT "conversationId" FROM messages WHERE id = source.id) = ${id}::uuid`;
  await eraseDerived(tx, { ...noSources, messageIds: cited.map((message) => message.id) });
}
