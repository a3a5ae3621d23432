import { type Clock, fromNow, type Transaction } from "#platform";

// Long enough for a tab that shows the conversation to mark it read.
const graceMs = 3000;
const worthSendingMs = 12 * 3_600_000;

/** Notes that each of the user's subscribed browsers is owed a notification of this message. */
export async function queuePush(
  tx: Transaction,
  clock: Clock,
  { userId, messageId }: { userId: string; messageId: string },
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO pushes ("sessionId", "messageId", "dueAt", "expiresAt")
    SELECT "sessionId", ${messageId}::uuid, ${fromNow(clock, graceMs)}::timestamptz, ${fromNow(clock, worthSendingMs)}::timestamptz
    FROM push_subscriptions WHERE "userId" = ${userId}::uuid
    ON CONFLICT DO NOTHING`;
}
