import type { ActionRequest } from "#contracts/action.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { type Approval, fromNow, inAccount, lockAccounts, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { announceApproval, auditStep, readUnanswered, unanswered } from "./approvals.ts";
import { type Asker, type Authorized, admitCall, authorize } from "./authorize.ts";

export interface Suggestion extends ActionRequest {
  /** What led to it: a turn, a review or a token. */
  causeId: string;
}

/** Refuses what the user has been asked already, or has said no to, and a principal that asks too much. */
export async function requireRoom(
  deps: RuntimeDeps,
  tx: Transaction,
  { account, principal }: Asker,
  { action, policy, effectKey }: Authorized,
): Promise<void> {
  const userId = account.id;
  const answered = await tx.approval.count({
    where: { userId, effectKey, state: { in: ["approved", "declined"] } },
  });
  const { waiting } = await readUnanswered(deps, tx, { userId, effectKey });
  if (answered + waiting.length > 0) throw new WayfolkError("ALREADY_ASKED");
  const pending = await tx.approval.count({
    where: { userId, principalId: principal.id, action: action.name, ...unanswered(deps.clock) },
  });
  if (pending >= policy.mostPending) {
    throw new WayfolkError("TOO_MANY_PENDING", because("mostPending", { most: policy.mostPending }));
  }
}

/** Puts a request in its user's inbox. The caller holds the locks of the account and of its sources' accounts. */
export async function fileRequest(
  deps: RuntimeDeps,
  tx: Transaction,
  asker: Asker,
  suggestion: Suggestion,
): Promise<Approval> {
  const { clock } = deps;
  const { account, principal } = asker;
  const { id, causeId, action: name } = suggestion;
  const earlier = await tx.approval.findUnique({ where: { id } });
  if (earlier) {
    const { inputHash } = await admitCall(deps, tx, asker, "commit", suggestion);
    if (earlier.principalId === principal.id && earlier.inputHash === inputHash) return earlier;
    throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
  }
  const authorized = await authorize(deps, tx, asker, "commit", suggestion);
  await requireRoom(deps, tx, asker, authorized);
  const { action, policy, agentId, input, inputHash, card, effectKey, sourceIds } = authorized;
  const approval = await tx.approval.create({
    data: {
      id,
      userId: account.id,
      action: name,
      state: "pending",
      principalId: principal.id,
      tokenName: policy.tokenName,
      agentId,
      causeId,
      input,
      inputHash,
      card: card as object,
      effectKey,
      sourceIds,
      createdAt: clock.now(),
      expiresAt: fromNow(clock, policy.waitMs),
    },
  });
  const facts = { action: name, sensitivity: action.sensitivity, principal, inputHash, sourceIds };
  await auditStep(tx, clock, approval, "suggested", facts, causeId);
  await announceApproval(tx, clock, approval);
  return approval;
}

/** The verb `commit`, in a transaction of its own. A refusal is audited. */
export async function requestAction(
  deps: RuntimeDeps,
  asker: Asker,
  suggestion: Suggestion,
  sourceUserIds: string[] = [],
): Promise<Approval> {
  const { db, clock } = deps;
  const userId = asker.account.id;
  try {
    return await db.$transaction(async (tx) => {
      // A withdrawal holds its source's lock, so it either sees this request or is seen by it.
      await lockAccounts(tx, [userId, ...sourceUserIds]);
      return fileRequest(deps, tx, asker, suggestion);
    });
  } catch (error) {
    if (error instanceof WayfolkError) {
      const { id, action, causeId } = suggestion;
      const facts = { action, principal: asker.principal, code: error.code };
      await inAccount(db, userId, (tx) => auditStep(tx, clock, { id, userId }, "refused", facts, causeId));
    }
    throw error;
  }
}
