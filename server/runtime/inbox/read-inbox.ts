import type { Account } from "#contracts/account.ts";
import type { ApprovalCard, ApprovalView, LineageStep } from "#contracts/approval.ts";
import type { Failure } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Approval } from "#platform";
import { readUnanswered, requireApproval, stateOf, unanswered } from "../actions/approvals.ts";
import { viewAgents } from "../agents/list-agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { isCommonKnowledge } from "../memory/views.ts";

const pageSize = 30;

async function viewApprovals(
  deps: RuntimeDeps,
  account: Account,
  locale: Locale,
  approvals: Approval[],
): Promise<ApprovalView[]> {
  const [agents, records] = await Promise.all([
    viewAgents(
      deps,
      account,
      approvals.map(({ agentId }) => agentId),
      locale,
    ),
    deps.cognition.read(deps.db, [...new Set(approvals.flatMap(({ sourceIds }) => sourceIds))]),
  ]);
  const sources = records.flatMap((record) => {
    const isOwn = record.userId === account.id;
    return (isOwn && record.awake) || isCommonKnowledge(record) ? { id: record.id, text: record.text } : [];
  });
  return approvals.map((approval) => {
    const { id, action, inputHash, tokenName, sourceIds } = approval;
    const agent = agents.find((each) => each.id === approval.agentId);
    return {
      id,
      action,
      inputHash,
      tokenName,
      state: stateOf(approval, deps.clock),
      agent: agent ? { id: agent.id, name: agent.name, portrait: agent.portrait } : null,
      card: approval.card as ApprovalCard | null,
      sources: sources.filter((source) => sourceIds.includes(source.id)),
      failure: approval.failure as Failure | null,
      createdAt: approval.createdAt.toISOString(),
      expiresAt: approval.expiresAt.toISOString(),
    };
  });
}

/** `followsChats` says that a swipe or an edit could change the count, which no inbox event announces. */
export async function countInbox(deps: RuntimeDeps, userId: string) {
  const [{ waiting, dormant }, notices] = await Promise.all([
    readUnanswered(deps, deps.db, { userId }),
    deps.db.notice.count({ where: { userId, seen: false } }),
  ]);
  const followsChats = [...waiting, ...dormant].some(({ sourceIds }) => sourceIds.length > 0);
  return { requests: waiting.length, notices, followsChats };
}

export async function listWaiting(deps: RuntimeDeps, account: Account, locale: Locale) {
  const { waiting } = await readUnanswered(deps, deps.db, { userId: account.id });
  return viewApprovals(deps, account, locale, waiting);
}

/** What no longer waits for an answer, the newest first. The cursor is how many to skip. */
export async function listHistory(deps: RuntimeDeps, account: Account, locale: Locale, cursor = 0) {
  const approvals = await deps.db.approval.findMany({
    where: { userId: account.id, NOT: unanswered(deps.clock) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    skip: cursor,
    take: pageSize + 1,
  });
  return {
    approvals: await viewApprovals(deps, account, locale, approvals.slice(0, pageSize)),
    nextCursor: approvals.length > pageSize ? cursor + pageSize : null,
  };
}

/** From the audit: the suggestion names what led to it, and each later entry names the approval. */
export async function readLineage({ db }: RuntimeDeps, userId: string, id: string): Promise<LineageStep[]> {
  const { causeId } = await requireApproval(db, { id, userId });
  const entries = await db.auditEntry.findMany({
    where: {
      chainId: userId,
      category: "action",
      causeId: { in: [causeId, id] },
      payload: { path: ["approvalId"], equals: id },
    },
    orderBy: { seq: "asc" },
  });
  return entries.map(({ type, at, seq, causeId }) => ({
    step: type.replace("action.", "") as LineageStep["step"],
    at: at.toISOString(),
    seq,
    causeId,
  }));
}
