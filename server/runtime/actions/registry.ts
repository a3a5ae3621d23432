import { WayfolkError } from "#contracts/errors.ts";
import type { Action } from "./action.ts";
import { hookCancel, hookMove, hookSet } from "./declared/life/hooks.ts";
import { activitySet, lifeReflect, lifeRest, moodSet } from "./declared/life/inner-life.ts";
import { memoryWrite } from "./declared/life/memory-write.ts";
import { messageSend } from "./declared/life/message-send.ts";
import { memoryPropose } from "./declared/memory-propose.ts";
import { soulGrow } from "./declared/soul-grow.ts";
import type { LifeAction } from "./life-action.ts";

/** What waits for its user's approval. */
export const actions: Action[] = [memoryPropose, soulGrow];

/** A life turn's prompt, grammar and parser derive from this list. A turn's acts are done in its order. */
export const lifeActions: LifeAction[] = [
  lifeRest,
  lifeReflect,
  memoryWrite,
  moodSet,
  activitySet,
  messageSend,
  hookCancel,
  hookMove,
  hookSet,
];

export function requireAction(name: string): Action {
  const action = actions.find((each) => each.name === name);
  if (!action) throw new WayfolkError("UNKNOWN_ACTION");
  return action;
}
