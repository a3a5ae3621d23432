import { type Clock, fromNow, Prisma, type Transaction, write } from "#platform";

// Long enough for a tab that shows the conversation to mark it read.
const graceMs = 3000;
const worthSendingMs = 12 * 3_600_000;

/** Notes that each of the user's subscribed browsers is owed a notification of this message. */
export async function queuePush(
  tx: Transaction,
  clock: Clock,
  { userId, messageId }: { userId: string; messageId: string },
): Promise<void> {
  await write(tx, {
    new_pushes: Prisma.sql`
      INSERT INTO pushes ("sessionId", "messageId", "dueAt", "expiresAt")
      SELECT "sessionId", ${messageId}::uuid, ${fromNow(clock, graceMs)}::timestamptz, ${fromNow(clock, worthSendingMs)}::timestamptz
      FROM push_subscriptions WHERE "userId" = ${userId}::uuid
      ON CONFLICT DO NOTHING RETURNING 1`,
  });
}
