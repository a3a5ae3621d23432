import { WayfolkError } from "#contracts/errors.ts";
import type { Action } from "./action.ts";
import { memoryPropose } from "./declared/memory-propose.ts";
import { soulGrow } from "./declared/soul-grow.ts";

export const actions: Action[] = [memoryPropose, soulGrow];

export function requireAction(name: string): Action {
  const action = actions.find((each) => each.name === name);
  if (!action) throw new WayfolkError("UNKNOWN_ACTION");
  return action;
}
