// Whatever here writes is called with the lock of the approval's account held.
import { type ApprovalMove, approvalMoves, type LineageStep } from "#contracts/approval.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type Approval, announce, type Clock, type Prisma, recordAudit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

type Named = Pick<Approval, "id" | "userId">;

/** The ledger is never erased, so `facts` must hold nobody's words. */
export function auditStep(
  tx: Transaction,
  clock: Clock,
  { id, userId }: Named,
  step: LineageStep["step"],
  facts: object = {},
  causeId = id,
) {
  const payload = { approvalId: id, ...facts };
  return recordAudit(tx, clock, userId, { category: "action", type: `action.${step}`, causeId, payload });
}

export function announceApproval(tx: Transaction, clock: Clock, { id, userId }: Named) {
  return announce(tx, clock, userId, [{ subject: "inbox", subjectId: id }]);
}

export async function moveApproval(
  tx: Transaction,
  clock: Clock,
  approval: Named,
  move: ApprovalMove,
  { data, facts }: { data?: Prisma.ApprovalUpdateManyMutationInput; facts?: object } = {},
): Promise<void> {
  const { from, to } = approvalMoves[move];
  const closedAt = from[0] === "pending" ? clock.now() : undefined;
  // The guard sits in the UPDATE, so that of two answers only one counts.
  const { count } = await tx.approval.updateMany({
    where: { id: approval.id, state: { in: [...from] } },
    data: { commitAt: null, closedAt, ...data, state: to },
  });
  if (count === 0) throw new WayfolkError("APPROVAL_CLOSED");
  await auditStep(tx, clock, approval, to, facts);
  await announceApproval(tx, clock, approval);
}

/** Another person's approval is reported exactly like one that does not exist. */
export async function requireApproval(tx: Transaction, where: Named & { principalId?: string }) {
  const approval = await tx.approval.findFirst({ where });
  if (!approval) throw new WayfolkError("NOT_FOUND");
  return approval;
}

/** A request has expired when its time is up, whether or not a worker has yet said so. */
export function stateOf({ state, expiresAt }: Approval, clock: Clock): Approval["state"] {
  return state === "pending" && expiresAt <= clock.now() ? "expired" : state;
}

export const unanswered = (clock: Clock) => ({ state: "pending", expiresAt: { gt: clock.now() } }) as const;

/** The unanswered requests, the newest first. One is `dormant`, and out of sight, while any of its sources is. */
export async function readUnanswered(
  { clock, cognition }: RuntimeDeps,
  tx: Transaction,
  where: Prisma.ApprovalWhereInput,
) {
  const approvals = await tx.approval.findMany({
    where: { ...where, ...unanswered(clock) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  const sources = await cognition.read(tx, [...new Set(approvals.flatMap(({ sourceIds }) => sourceIds))]);
  const awakeIds = new Set(sources.flatMap(({ id, awake }) => (awake ? id : [])));
  const isAwake = ({ sourceIds }: Approval) => sourceIds.every((id) => awakeIds.has(id));
  return { waiting: approvals.filter(isAwake), dormant: approvals.filter((each) => !isAwake(each)) };
}
