import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { announce, type Change, type Clock, type Prisma, type Transaction } from "#platform";
import { moveThread } from "./thread-slots.ts";

/** Another person's conversation is reported exactly like one that does not exist. */
export async function requireAnchor(tx: Transaction, userId: string, id: string) {
  const anchor = await tx.conversationAnchor.findUnique({ where: { id, userId, deletedAt: null } });
  if (!anchor) throw new WayfolkError("NOT_FOUND");
  return anchor;
}

export async function requireMessage(tx: Transaction, userId: string, id: string) {
  const message = await tx.message.findUnique({ where: { id } });
  if (!message) throw new WayfolkError("NOT_FOUND");
  return { message, anchor: await requireAnchor(tx, userId, message.conversationId) };
}

export async function requireLivingMessage(tx: Transaction, userId: string, id: string) {
  const found = await requireMessage(tx, userId, id);
  if (found.message.deletedAt) throw new WayfolkError("NOT_FOUND", because("messageDeleted"));
  return found;
}

/** Changes a conversation and tells its user's streams about it and about the messages that changed with it. */
export async function touchAnchor(
  tx: Transaction,
  clock: Clock,
  { id, userId }: { id: string; userId: string },
  data: Prisma.ConversationAnchorUncheckedUpdateManyInput & { leafId?: string | null },
  messageIds: string[] = [],
): Promise<void> {
  if (data.leafId !== undefined) await moveThread(tx, id, data.leafId);
  await tx.conversationAnchor.updateMany({ where: { id }, data: { ...data, revision: { increment: 1 } } });
  const changedMessages = messageIds.map((subjectId): Change => ({ subject: "message", subjectId }));
  await announce(tx, clock, userId, [...changedMessages, { subject: "conversation", subjectId: id }]);
}

export async function refuseWhileWriting(tx: Transaction, conversationId: string): Promise<void> {
  const writing = await tx.workflow.findFirst({
    where: { conversationId, leaseUntil: { not: null } },
    select: { id: true },
  });
  if (writing) throw new WayfolkError("REPLY_IN_PROGRESS");
}
