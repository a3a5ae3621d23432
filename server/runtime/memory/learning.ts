// Learning records the messages that were said before memory was on, or were imported.
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Learnable, LearningProgress } from "#contracts/memory.ts";
import { announce, inAccount, Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { isMemorable, messageEpisode } from "./drafts.ts";
import { forgetMessages } from "./forget-messages.ts";
import { readSetting } from "./setting.ts";

// Short enough that a turn which waits for the account's lock does not notice.
const batchSize = 100;
// A consolidation's prompt also holds instructions and known facts, and it writes an answer.
const tokensForEachRead = 1.6;

const unlearnt = Prisma.sql`
  FROM thread_slots s JOIN messages m ON m.id = s."messageId"
  WHERE s."conversationId" = c.id AND m.text <> '' AND m.status <> 'streaming' AND m."deletedAt" IS NULL
    AND NOT m.forgotten AND NOT m."offTheRecord"
    AND NOT (m.depth = 0 AND m.speaker = 'agent' AND num_nonnulls(m."workflowId", m.source, m."originId") = 0)
    AND NOT EXISTS (SELECT FROM memories WHERE "messageId" = m.id)`;
const onRecord = (userId: string) => Prisma.sql`
  c."userId" = ${userId}::uuid AND c.kind <> 'offTheRecord' AND NOT c.trial AND c."deletedAt" IS NULL`;

export async function surveyLearnable({ db }: RuntimeDeps, userId: string): Promise<Learnable> {
  const [[{ tokens, ...fresh }], [learnt]] = await Promise.all([
    db.$queryRaw<[{ conversations: number; stories: number; messages: number; tokens: number }]>`
      SELECT count(*)::int AS conversations, count(*) FILTER (WHERE kind = 'story')::int AS stories,
        coalesce(sum(messages), 0)::int AS messages, coalesce(sum(tokens), 0)::float8 AS tokens
      FROM conversation_anchors c, LATERAL (SELECT count(*) AS messages, sum(m.tokens) AS tokens ${unlearnt}) found
      WHERE ${onRecord(userId)} AND c."learningFrom" IS NULL AND messages > 0`,
    db.$queryRaw<[{ unmined: number; tokens: number }]>`
      SELECT count(*)::int AS unmined, coalesce(sum(m.tokens), 0)::float8 AS tokens
      FROM memories JOIN messages m ON m.id = "messageId" WHERE "userId" = ${userId}::uuid AND unmined`,
  ]);
  return {
    ...fresh,
    unmined: learnt.unmined,
    factTokens: Math.round((tokens + learnt.tokens) * tokensForEachRead),
  };
}

/** With `facts`, the user's model then reads those messages, and any learnt before without it, which may cost money. */
export async function startLearning(
  { db, clock, cognition }: RuntimeDeps,
  account: Account,
  { facts }: { facts: boolean },
) {
  if (account.memory !== "on") throw new WayfolkError("MEMORY_OFF");
  await inAccount(db, account.id, async (tx) => {
    await tx.$executeRaw`
      UPDATE conversation_anchors c SET "learningFrom" = 0, "learnFacts" = ${facts}
      WHERE ${onRecord(account.id)} AND c."learningFrom" IS NULL AND EXISTS (SELECT ${unlearnt})`;
    if (facts) await cognition.askForReview(tx, account.id);
    await announce(tx, clock, account.id, [{ subject: "memory", subjectId: account.id }]);
  });
}

export async function endLearning(deps: RuntimeDeps, tx: Transaction, userId: string, agentId?: string) {
  await tx.conversationAnchor.updateMany({
    where: { userId, agentId, learningFrom: { not: null } },
    data: { learningFrom: null },
  });
  if (!agentId) await deps.cognition.giveUpReview(tx, userId);
  await announce(tx, deps.clock, userId, [{ subject: "memory", subjectId: userId }]);
}

export function cancelLearning(deps: RuntimeDeps, userId: string): Promise<void> {
  return inAccount(deps.db, userId, (tx) => endLearning(deps, tx, userId));
}

export async function readLearning({ db }: RuntimeDeps, userId: string): Promise<LearningProgress> {
  const [progress] = await db.$queryRaw<[LearningProgress]>`
    SELECT (
      SELECT coalesce(sum(greatest(0,
        (SELECT max(depth) + 1 FROM thread_slots WHERE "conversationId" = c.id) - "learningFrom")), 0)::int
      FROM conversation_anchors c WHERE "userId" = ${userId}::uuid AND "learningFrom" IS NOT NULL
    ) AS "messagesLeft", (
      SELECT count(*)::int FROM memory_circles c, LATERAL (SELECT FROM memories WHERE "circleId" = c.id AND unreviewed OFFSET 0) m
      WHERE c."userId" = ${userId}::uuid AND "consolidateAt" IS NOT NULL
    ) AS unreviewed`;
  return progress;
}

export async function isLearningDue({ db }: RuntimeDeps): Promise<boolean> {
  return (await db.conversationAnchor.count({ where: { learningFrom: { not: null } } })) > 0;
}

/** Learns until nothing is left, a batch from each conversation in turn. */
export async function learnDue(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  for (;;) {
    const due = await deps.db.conversationAnchor.findMany({
      where: { learningFrom: { not: null } },
      select: { id: true, userId: true },
      orderBy: { learningFrom: "asc" },
      take: 20,
    });
    if (due.length === 0) return;
    for (const { id, userId } of due) {
      if (signal.aborted) return;
      await inAccount(deps.db, userId, (tx) => learnBatch(deps, tx, id, userId));
    }
  }
}

async function learnBatch({ cognition, clock }: RuntimeDeps, tx: Transaction, id: string, userId: string) {
  const anchor = await tx.conversationAnchor.findUnique({
    where: { id },
    select: { learningFrom: true, learnFacts: true },
  });
  if (!anchor || anchor.learningFrom === null) return;
  const { learningFrom: from, learnFacts: unreviewed } = anchor;
  const setting = await readSetting(tx, id);
  const slots = await tx.threadSlot.findMany({
    where: { conversationId: id, depth: { gte: from, lt: from + batchSize } },
  });
  const ids = slots.map(({ messageId }) => messageId);
  const known = await tx.memory.findMany({ where: { messageId: { in: ids } }, select: { messageId: true } });
  const messages = await tx.message.findMany({ where: { id: { in: ids } }, orderBy: { depth: "asc" } });
  const fresh = messages.filter(
    (message) => isMemorable(message) && !known.some(({ messageId }) => messageId === message.id),
  );
  if (setting) {
    const drafts = fresh.map((message) => ({ ...messageEpisode(setting, message), unreviewed }));
    const { refusedIds } = await cognition.write(tx, setting, drafts);
    const revived = drafts.flatMap((draft) => (refusedIds.has(draft.id) ? (draft.messageId ?? []) : []));
    await forgetMessages(tx, revived);
  }
  const learningFrom = setting && slots.length === batchSize ? from + batchSize : null;
  await tx.conversationAnchor.updateMany({ where: { id }, data: { learningFrom } });
  if (learningFrom === null) await announce(tx, clock, userId, [{ subject: "memory", subjectId: userId }]);
}
