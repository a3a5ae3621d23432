import { type Clock, fromNow, gathered, Prisma, type Transaction } from "#platform";

// Long enough for a tab that shows the conversation to mark it read.
const graceMs = 3000;
const worthSendingMs = 12 * 3_600_000;

const addPushes = gathered<{ userId: string; messageId: string; dueAt: Date; expiresAt: Date }>(
  '"userId" uuid, "messageId" uuid, "dueAt" timestamptz, "expiresAt" timestamptz',
  Prisma.sql`
    INSERT INTO pushes ("sessionId", "messageId", "dueAt", "expiresAt")
    SELECT "sessionId", "messageId", "dueAt", "expiresAt" FROM given JOIN push_subscriptions USING ("userId")
    ON CONFLICT DO NOTHING`,
);

/** Notes that each of the user's subscribed browsers is owed a notification of this message. */
export async function queuePush(
  tx: Transaction,
  clock: Clock,
  { userId, messageId, notAfter }: { userId: string; messageId: string; notAfter?: Date | null },
): Promise<void> {
  const stale = fromNow(clock, worthSendingMs);
  await addPushes(tx, {
    userId,
    messageId,
    dueAt: fromNow(clock, graceMs),
    expiresAt: notAfter && notAfter < stale ? notAfter : stale,
  });
}
