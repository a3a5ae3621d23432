import type { AgentView, FieldDiff } from "./agent-view.ts";
import type { Failure } from "./errors.ts";
import type { Locale } from "./locale.ts";

export const approvalStates = [
  "pending",
  "approved",
  "committed",
  "failed",
  "declined",
  "expired",
  "canceled",
] as const;
export type ApprovalState = (typeof approvalStates)[number];

export const approvalMoves = {
  approve: { from: ["pending"], to: "approved" },
  decline: { from: ["pending"], to: "declined" },
  expire: { from: ["pending"], to: "expired" },
  cancel: { from: ["pending"], to: "canceled" },
  commit: { from: ["approved"], to: "committed" },
  fail: { from: ["approved"], to: "failed" },
} as const satisfies Record<string, { from: readonly ApprovalState[]; to: ApprovalState }>;
export type ApprovalMove = keyof typeof approvalMoves;

export interface NamedWorld {
  id: string;
  names: Record<Locale, string>;
}

/** What an action would do. A card never copies a memory's words: those are read from its sources. */
export type ApprovalCard =
  | { type: "shareMemory"; world: NamedWorld }
  | { type: "addMemory"; text: string; world: NamedWorld | null }
  | { type: "growSoul"; diffs: FieldDiff[] };

export interface ApprovalView {
  id: string;
  action: string;
  state: ApprovalState;
  /** Sent back with the answer, so that it is an answer to exactly these arguments. */
  inputHash: string;
  /** Null when the agent itself asks. */
  tokenName: string | null;
  /** Null once the user no longer knows the agent. */
  agent: Pick<AgentView, "id" | "name" | "portrait"> | null;
  /** Null once its words have been erased. */
  card: ApprovalCard | null;
  /** Those of the records that it derives from which stand now. */
  sources: { id: string; text: string }[];
  failure: Failure | null;
  createdAt: string;
  expiresAt: string;
}

/** One audit entry on the way from a suggestion to its end. */
export interface LineageStep {
  step: Exclude<ApprovalState, "pending"> | "suggested" | "refused";
  at: string;
  seq: number;
  causeId: string;
}
