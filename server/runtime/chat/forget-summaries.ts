import type { MessageRow, Transaction } from "#platform";

/** A summary must not keep saying what a message no longer says. */
export async function forgetSummaries(
  tx: Transaction,
  { conversationId, depth }: Pick<MessageRow, "conversationId" | "depth">,
): Promise<void> {
  await tx.summary.deleteMany({ where: { conversationId, throughDepth: { gte: depth } } });
}
