import { type Approval, type Clock, Prisma, type Transaction } from "#platform";
import { announceApproval, moveApproval } from "./approvals.ts";

/** The approvals that still hold words, and that derive from these records or gave one of them its words. */
export async function findApprovalsOf(tx: Transaction, memoryIds: string[]): Promise<Approval[]> {
  return tx.$queryRaw`
    SELECT * FROM approvals
    WHERE ("sourceIds" && ${memoryIds}::uuid[] OR id = ANY(${memoryIds}::uuid[])) AND input IS NOT NULL`;
}

/** Erases their words, and cancels those that are pending. The caller holds their accounts' locks. */
export async function withdrawApprovals(tx: Transaction, clock: Clock, approvals: Approval[]): Promise<void> {
  const erased = { input: Prisma.DbNull, card: Prisma.DbNull, effectKey: null };
  for (const approval of approvals) {
    await tx.approval.updateMany({ where: { id: approval.id }, data: erased });
    if (approval.state === "pending") await moveApproval(tx, clock, approval, "cancel");
    else await announceApproval(tx, clock, approval);
  }
}
