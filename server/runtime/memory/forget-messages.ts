// Every function here that writes is called with the locks of the messages' accounts held.

import type { Falling } from "#cognition";
import type { Clock, Transaction } from "#platform";
import { gathered, Prisma } from "#platform";
import { touchAnchor } from "../chat/anchors.ts";
import { eraseFromSummaries, noteForSummaries } from "../summaries/dormancy.ts";

/** Takes messages out of every summary, for good. They stay in their chats. */
export async function forgetMessages(tx: Transaction, ids: string[]): Promise<void> {
  const summarized = await tx.message.findMany({
    where: { id: { in: ids }, forgotten: false, conversation: { summaries: { some: {} } } },
  });
  for (const message of summarized) await eraseFromSummaries(tx, message);
  await tx.message.updateMany({ where: { id: { in: ids } }, data: { forgotten: true } });
}

/** Leaves messages out of prompts. What a moderator has withheld, its user cannot bring back. */
export async function hideMessages(tx: Transaction, clock: Clock, ids: string[], { withheld = false } = {}) {
  const messages = await tx.message.findMany({
    where: { id: { in: ids } },
    include: { conversation: { select: { id: true, userId: true } } },
  });
  for (const message of messages) await noteForSummaries(tx, message, { ...message, hidden: true });
  await tx.message.updateMany({
    where: { id: { in: ids } },
    data: { hidden: true, withheld: withheld || undefined, revision: { increment: 1 } },
  });
  for (const own of Map.groupBy(messages, (message) => message.conversationId).values()) {
    const changedIds = own.map(({ id }) => id);
    if (own[0]) await touchAnchor(tx, clock, own[0].conversation, {}, changedIds);
  }
}

/** The messages that say what has fallen, in view or not. */
export const messagesSaying = (fall: Falling[]) =>
  fall.flatMap(({ saysIt, messageId }) => (saysIt && messageId ? messageId : []));

const standingAmong = gathered<{ ids: string[] }, { count: number }>(
  "ids uuid[]",
  Prisma.sql`SELECT n, (SELECT count(*)::int FROM standing_messages WHERE id = ANY(given.ids)) AS count FROM given`,
);

export async function countStanding(tx: Transaction, messageIds: string[]): Promise<number> {
  return (await standingAmong(tx, { ids: messageIds }))[0]?.count ?? 0;
}

export async function countSummariesOf(tx: Transaction, fall: Falling[]): Promise<number> {
  const messageIds = fall.flatMap(({ messageId }) => messageId ?? []);
  const [{ count }] = await tx.$queryRaw<[{ count: number }]>`
    SELECT count(DISTINCT s.id)::int FROM messages m
    JOIN thread_slots t ON (t."conversationId", t.depth, t."messageId") = (m."conversationId", m.depth, m.id)
    JOIN summaries s ON s."conversationId" = m."conversationId" AND s."throughDepth" >= m.depth AND s.text <> ''
    WHERE m.id = ANY(${messageIds}::uuid[])`;
  return count;
}
