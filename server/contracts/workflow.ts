export const workflowStates = ["ACCEPTED", "QUEUED", "RUNNING", "COMPLETED", "FAILED", "CANCELED"] as const;
export type WorkflowState = (typeof workflowStates)[number];

export const liveWorkflowStates = ["ACCEPTED", "QUEUED", "RUNNING"] as const;

export const workflowMoves = {
  queue: { from: ["ACCEPTED"], to: "QUEUED" },
  start: { from: ["QUEUED"], to: "RUNNING" },
  complete: { from: ["RUNNING"], to: "COMPLETED" },
  fail: { from: liveWorkflowStates, to: "FAILED" },
  cancel: { from: liveWorkflowStates, to: "CANCELED" },
} as const satisfies Record<string, { from: readonly WorkflowState[]; to: WorkflowState }>;
export type WorkflowMove = keyof typeof workflowMoves;
