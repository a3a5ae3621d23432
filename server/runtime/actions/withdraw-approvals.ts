import { type Approval, type Clock, Prisma, type Transaction } from "#platform";
import { announceApproval, moveApproval, stateOf } from "./approvals.ts";

/**
 * The approvals that still hold words, and that derive from these records or gave one of them its words. An app that
 * was not answered in time asks again, so earlier requests may have the same words.
 */
export async function findApprovalsOf(tx: Transaction, memoryIds: string[]): Promise<Approval[]> {
  return tx.$queryRaw`
    SELECT * FROM approvals WHERE "sourceIds" && ${memoryIds}::uuid[] AND input IS NOT NULL
    UNION SELECT * FROM approvals WHERE ("userId", "effectKey") IN (
      SELECT "userId", "effectKey" FROM approvals WHERE id = ANY(${memoryIds}::uuid[])
    )`;
}

/** Erases their words, and cancels those that are pending. The caller holds their accounts' locks. */
export async function withdrawApprovals(tx: Transaction, clock: Clock, approvals: Approval[]): Promise<void> {
  const erased = { input: Prisma.DbNull, card: Prisma.DbNull, effectKey: null };
  for (const approval of approvals) {
    await tx.approval.updateMany({ where: { id: approval.id }, data: erased });
    if (stateOf(approval, clock) === "pending") await moveApproval(tx, clock, approval, "cancel");
    else await announceApproval(tx, clock, approval);
  }
}

/** For a user who erases their memories: what apps have suggested goes too, admitted or not. The caller holds the lock. */
export async function withdrawSuggestedFacts(
  tx: Transaction,
  clock: Clock,
  userId: string,
  agentId?: string,
) {
  const where = { userId, agentId, action: "memory.propose", effectKey: { not: null } };
  await withdrawApprovals(tx, clock, await tx.approval.findMany({ where }));
}
