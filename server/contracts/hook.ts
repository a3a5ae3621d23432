// A HookIntent is what screens and prompts call a plan.
import type { Failure } from "./errors.ts";

export const hookStates = [
  "pending",
  "running",
  "completed",
  "failed",
  "canceled",
  "rescheduled",
  "rejected",
] as const;
export type HookState = (typeof hookStates)[number];

export const openHookStates = ["pending", "running"] as const;

export const hookMoves = {
  start: { from: ["pending"], to: "running" },
  retry: { from: ["running"], to: "pending" },
  complete: { from: ["running"], to: "completed" },
  fail: { from: openHookStates, to: "failed" },
  cancel: { from: openHookStates, to: "canceled" },
  reschedule: { from: openHookStates, to: "rescheduled" },
  reject: { from: ["pending"], to: "rejected" },
} as const satisfies Record<string, { from: readonly HookState[]; to: HookState }>;
export type HookMove = keyof typeof hookMoves;

/** In ISO order: Monday is 1. */
export const weekdays = [1, 2, 3, 4, 5, 6, 7] as const;

/** Dates and times are on the wall clock, so they follow their user to another zone. */
export type Trigger =
  | { type: "once"; date: string; time: string }
  | { type: "weekly"; days: number[]; time: string }
  | { type: "delay"; minutes: number }
  /** Once the user has said nothing for so long. */
  | { type: "idle"; minutes: number }
  | { type: "chatEnded" };

/** Why a hook did not deliver, with the move that ends it so. */
export const hookEndings = {
  unreadable: "reject",
  inThePast: "reject",
  tooFarAhead: "reject",
  duplicate: "reject",
  /** It would repeat what was said off the record, or has been forgotten. */
  offTheRecord: "reject",
  tooMany: "reject",
  overBudget: "reject",
  lifeOff: "reject",
  unanswered: "reject",
  byUser: "cancel",
  byAgent: "cancel",
  /** What it derives from is out of view, or its conversation is no longer a companion chat. */
  dormant: "cancel",
  /** Its time passed while it could not run, and a catch-up or its next run stands for it. */
  missed: "fail",
  modelFailed: "fail",
  moved: "reschedule",
} as const satisfies Record<string, HookMove>;
export type HookEnding = keyof typeof hookEndings;

export interface HookView {
  id: string;
  state: HookState;
  ending: HookEnding | null;
  trigger: Trigger;
  reason: string;
  /** Who set it: a chat reply, a life turn or the user. */
  origin: "chat" | "life" | "user";
  /** Whether the user asked for this very time, so that quiet hours do not hold it back. */
  asked: boolean;
  /** When it falls due. For a trigger that waits on the user's silence, as things stand. */
  dueAt: string;
  /** Set when quiet hours will hold it back. */
  heldUntil: string | null;
  /** Set while too many messages are unanswered for it to be sent. */
  needsAnswer: boolean;
  /** Why its last attempt failed. */
  failure: Failure | null;
}
