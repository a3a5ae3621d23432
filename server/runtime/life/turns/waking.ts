import type { Failure } from "#contracts/errors.ts";
import type { Hook, Prisma, Transaction } from "#platform";
import type { Acting } from "../acting.ts";
import type { Situation } from "../situation.ts";
import type { Demand, Verdict } from "../verdicts.ts";
import type { Answer } from "./ask-model.ts";

export type LifeChanges = Prisma.LifeUpdateManyMutationInput;

/** How things stand for a tick or a hook, and what can be done about it. All but `judge` need the account's lock. */
export interface Look {
  situation: Situation;
  hook: Hook | null;
  judge(demand: Demand): Verdict;
  /** Whether the call that was begun for it may still take effect. */
  stillWanted: boolean;
  hold(tx: Transaction, verdict: Exclude<Verdict, { type: "run" }>): Promise<void>;
  begin(tx: Transaction): Promise<LifeChanges>;
  /** For a call that came to nothing through no fault of the model's. */
  putBack(tx: Transaction): Promise<void>;
  fail(tx: Transaction, failure: Failure, retryAfterMs?: number): Promise<LifeChanges>;
  finish(tx: Transaction, acting: Acting, answer: Answer, late: boolean): Promise<LifeChanges>;
}

/** Something that has fallen due. */
export interface Waking {
  userId: string;
  /** Null when nothing is left to do. */
  look(tx: Transaction): Promise<Look | null>;
}
