import type { Failure } from "#contracts/errors.ts";
import { type Hook, type Life, type Transaction, updateRow } from "#platform";
import type { Situation } from "../situation.ts";
import type { Hold, Means, Run } from "../verdicts.ts";

export type LifeChanges = Partial<Life>;

/** How things stand for a tick or a hook, and what can be done about it. `changes` are made to its life as well. */
export interface Look {
  situation: Situation;
  hook: Hook | null;
  judge(means: Means): Run | Hold;
  /** Whether the call that was begun for it may still take effect. */
  stillWanted: boolean;
  hold(tx: Transaction, verdict: Hold): Promise<void>;
  begin(tx: Transaction, changes: LifeChanges): Promise<unknown>;
  /** For a call that came to nothing through no fault of the model's. */
  putBack(tx: Transaction): Promise<void>;
  fail(tx: Transaction, changes: LifeChanges, failure: Failure, retryAfterMs?: number): Promise<unknown>;
  finish(tx: Transaction, changes: LifeChanges): Promise<unknown>;
}

/** Something that has fallen due. */
export interface Waking {
  userId: string;
  /** Null when nothing is left to do. The caller holds the account's lock. */
  look(tx: Transaction): Promise<Look | null>;
}

export async function changeLife(tx: Transaction, id: string, changes: LifeChanges): Promise<void> {
  await updateRow(tx, "lives", id, changes);
}
