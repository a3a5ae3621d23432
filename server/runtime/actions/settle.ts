import type { ApprovalState } from "#contracts/approval.ts";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import { type Approval, type Clock, fromNow, inAccount, toAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { parseInput } from "./action.ts";
import { moveApproval } from "./approvals.ts";
import { requireAction } from "./registry.ts";

const retryMs = 15_000;
const batchSize = 100;

export const nextAttempt = (clock: Clock) => fromNow(clock, retryMs);

/** Someone else may have made the move first, which is as good. */
async function moveOnce(
  { db, clock }: RuntimeDeps,
  approval: Approval,
  move: "commit" | "fail" | "expire",
  details?: Parameters<typeof moveApproval>[4],
): Promise<void> {
  try {
    await inAccount(db, approval.userId, (tx) => moveApproval(tx, clock, approval, move, details));
  } catch (error) {
    if (toFailure(error).code !== "APPROVAL_CLOSED") throw error;
  }
}

/** Runtime carries out what was approved. Only a typed refusal ends the attempts; after any other fault it is due again. */
export async function commitApproval(deps: RuntimeDeps, id: string): Promise<ApprovalState> {
  const { user, ...approval } = await deps.db.approval.findUniqueOrThrow({
    where: { id },
    include: { user: true },
  });
  if (approval.state !== "approved") return approval.state;
  try {
    if (approval.input === null) throw new WayfolkError("MEMORY_WITHDRAWN");
    const action = requireAction(approval.action);
    const commitment = { account: toAccount(user), idempotencyKey: id };
    const output = action.output.parse(
      await action.commit(deps, commitment, parseInput(action, approval.input)),
    );
    await moveOnce(deps, approval, "commit", { data: { output }, facts: { output } });
    return "committed";
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code === "INTERNAL") deps.log.error({ err: error, approvalId: id }, "a commit failed");
    if (failure.code === "INTERNAL" || failure.code === "REALM_UNAVAILABLE") return "approved";
    await moveOnce(deps, approval, "fail", {
      data: { failure: { ...failure } },
      facts: { code: failure.code },
    });
    return "failed";
  }
}

/** Expires what was not answered in time, and tries again what is approved and not yet committed. */
export async function settleDue(deps: RuntimeDeps): Promise<void> {
  const { db, clock } = deps;
  const due = { lte: clock.now() };
  const overdue = await db.approval.findMany({
    where: { state: "pending", expiresAt: due },
    take: batchSize,
  });
  for (const approval of overdue) await moveOnce(deps, approval, "expire");

  const uncommitted = { state: "approved", commitAt: due } as const;
  for (const { id } of await db.approval.findMany({
    where: uncommitted,
    orderBy: { commitAt: "asc" },
    take: batchSize,
  })) {
    const claim = await db.approval.updateMany({
      where: { id, ...uncommitted },
      data: { commitAt: nextAttempt(clock) },
    });
    // While Realm is down, each further attempt would only wait for it too.
    if (claim.count > 0 && (await commitApproval(deps, id)) === "approved") return;
  }
}
