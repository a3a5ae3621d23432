import type { Transaction } from "#platform";
import type { Element } from "../brain/apml/acts.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Acting, Offer } from "../life/acting.ts";
import type { Action } from "./action.ts";

/** What an agent may do of its own accord. One that touches something real files a request from `perform`. */
export interface LifeAction<Input extends object = object>
  extends Pick<Action<Input>, "name" | "description" | "input" | "sensitivity">,
    Pick<Element, "element"> {
  /** Whether an agent in this position may. What is not offered is refused. */
  isOffered(offer: Offer): boolean;
  /** How its element is written, for the prompt. */
  example(offer: Offer): string;
  /** The plainest form of its input, as JSON Schema, for a model that is held to one. Null if it is not for such a model. */
  plainFields(offer: Offer): Record<string, object> | null;
  /** Joins the turn's transaction. It throws, if at all, before it has written anything. */
  perform(deps: RuntimeDeps, tx: Transaction, acting: Acting, input: Input): Promise<void>;
}

export const defineLifeAction = <Input extends object>(action: LifeAction<Input>) => action;

export const shortText = (maxLength: number) => ({ type: "string", minLength: 1, maxLength });
