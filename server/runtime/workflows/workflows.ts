import { toFailure, WayfolkError } from "#contracts/errors.ts";
import type { Outcome } from "#contracts/frames.ts";
import { type WorkflowMove, type WorkflowState, workflowMoves } from "#contracts/workflow.ts";
import {
  fromNow,
  insertRow,
  type Platform,
  recordAudit,
  type Transaction,
  updateRow,
  type Workflow,
} from "#platform";

export const leaseMs = 20_000;

export interface NewWorkflow {
  id: string;
  userId: string;
  agentId: string | null;
  conversationId?: string;
  messageId?: string;
  /** Also the category of its audit entries. By default Chat. */
  track?: "chat" | "life";
}

export type WorkflowRequest =
  | "send"
  | "reply"
  | "retry"
  | "continue"
  | "api"
  | "suggest"
  | "summary"
  | "consolidation"
  | "review"
  | "draft"
  | "tick"
  | "hook";

/** Records a workflow under this process's lease. The caller holds the account's lock. */
export function acceptWorkflow(
  tx: Transaction,
  platform: Platform,
  workflow: NewWorkflow,
  request: WorkflowRequest,
) {
  return insertWorkflow(tx, platform, workflow, "ACCEPTED", { request });
}

/** The same for a call whose prompt is ready, and which so has no queue to wait in. `facts` go into the audit entry. */
export function beginWorkflow(
  tx: Transaction,
  platform: Platform,
  workflow: NewWorkflow,
  request: WorkflowRequest,
  facts: object = {},
) {
  return insertWorkflow(tx, platform, workflow, workflowMoves.start.to, { request, ...facts });
}

async function insertWorkflow(
  tx: Transaction,
  { clock, processName }: Platform,
  workflow: NewWorkflow,
  state: WorkflowState,
  facts: object,
): Promise<void> {
  const { id, userId, track = "chat", ...subject } = workflow;
  const lease = { leaseOwner: processName, leaseUntil: fromNow(clock, leaseMs) };
  const payload = { ...facts, ...subject };
  await insertRow(tx, "workflows", { ...workflow, ...lease, state, createdAt: clock.now() });
  await recordAudit(tx, clock, userId, { category: track, type: "turn.accepted", causeId: id, payload });
}

export async function moveWorkflow(
  tx: Transaction,
  id: string,
  move: WorkflowMove,
  data: Partial<Record<keyof Workflow, unknown>> = {},
): Promise<void> {
  const { from, to } = workflowMoves[move];
  // The guard sits in the UPDATE, so that of two processes ending one workflow only one succeeds.
  const moved = await updateRow(tx, "workflows", id, { ...data, state: to }, from);
  if (!moved) throw new WayfolkError("ILLEGAL_TRANSITION", `(${move})`);
}

const endingMoves = { complete: "complete", stopped: "cancel", failed: "fail", interrupted: "fail" } as const;

/** The caller holds the account's lock. `facts` go into the audit entry. */
export async function endWorkflow(
  tx: Transaction,
  { clock }: Platform,
  { id, userId, track = "chat" }: Pick<NewWorkflow, "id" | "userId" | "track">,
  outcome: Outcome,
  facts: object = {},
): Promise<void> {
  const move = endingMoves[outcome.status];
  const { failure, usage } = outcome;
  await moveWorkflow(tx, id, move, {
    failure,
    usage,
    leaseOwner: null,
    leaseUntil: null,
    endedAt: clock.now(),
  });
  await recordAudit(tx, clock, userId, {
    category: track,
    type: `turn.${workflowMoves[move].to.toLowerCase()}`,
    causeId: id,
    // A provider's own message may quote the prompt, and nothing leaves the ledger again.
    payload: { ...outcome, failure: failure && { code: failure.code }, ...facts },
  });
}

export const interruption: Outcome = {
  status: "interrupted",
  finishReason: null,
  usage: null,
  failure: { code: "INTERRUPTED" },
};

/** How a generation that threw has ended. */
export function outcomeOf(error: unknown, wasStopped: boolean): Outcome {
  const unfinished = { finishReason: null, usage: null };
  if (wasStopped) return { ...unfinished, status: "stopped", failure: null };
  const failure = toFailure(error);
  return failure.code === "INTERRUPTED" ? interruption : { ...unfinished, status: "failed", failure };
}
