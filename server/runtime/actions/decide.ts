// Only a signed-in user reaches these.
import type { Account } from "#contracts/account.ts";
import type { ApprovalState } from "#contracts/approval.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type Approval, hashJson, inAccount, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { auditStep, moveApproval, requireApproval, stateOf } from "./approvals.ts";
import { authorize, requireAwake } from "./authorize.ts";
import { commitApproval, nextAttempt } from "./settle.ts";

async function requirePending({ clock }: RuntimeDeps, tx: Transaction, userId: string, id: string) {
  const approval = await requireApproval(tx, { id, userId });
  const state = stateOf(approval, clock);
  if (state !== "pending")
    throw new WayfolkError(state === "expired" ? "APPROVAL_EXPIRED" : "APPROVAL_CLOSED");
  return approval;
}

/** Throws unless the request would be taken as things stand, with the arguments and the effect that were shown. */
async function authorizeAgain(
  deps: RuntimeDeps,
  tx: Transaction,
  account: Account,
  approval: Approval,
  shownHash: string,
): Promise<void> {
  const principal = {
    type: approval.tokenName === null ? "agent" : "token",
    id: approval.principalId,
  } as const;
  await requireAwake(deps, tx, approval.sourceIds);
  const { inputHash, card } = await authorize(deps, tx, { account, principal }, "commit", approval);
  const sameArguments = inputHash === shownHash && inputHash === approval.inputHash;
  if (!sameArguments || hashJson(card) !== hashJson(approval.card))
    throw new WayfolkError("APPROVAL_CHANGED");
}

/** A refusal leaves the request pending, since its cause may pass. Returns `approved` while Realm does not answer. */
export async function approve(
  deps: RuntimeDeps,
  account: Account,
  { id, inputHash }: { id: string; inputHash: string },
): Promise<{ state: ApprovalState }> {
  const { db, clock } = deps;
  const refusal = await inAccount(db, account.id, async (tx) => {
    const approval = await requirePending(deps, tx, account.id, id);
    try {
      await authorizeAgain(deps, tx, account, approval, inputHash);
    } catch (error) {
      if (!(error instanceof WayfolkError)) throw error;
      await auditStep(tx, clock, approval, "refused", { code: error.code });
      return error;
    }
    const data = { commitAt: nextAttempt(clock) };
    await moveApproval(tx, clock, approval, "approve", { data, facts: { inputHash } });
    return null;
  });
  if (refusal) throw refusal;
  return { state: await commitApproval(deps, id) };
}

export function decline(deps: RuntimeDeps, userId: string, id: string): Promise<void> {
  return inAccount(deps.db, userId, async (tx) =>
    moveApproval(tx, deps.clock, await requirePending(deps, tx, userId, id), "decline"),
  );
}
