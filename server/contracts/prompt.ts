import type { Usage } from "./frames.ts";
import type { FiredLore } from "./lore.ts";

/** Where a piece of a prompt comes from. */
export type PromptLayer =
  | "instructions"
  | "soul"
  | "world"
  | "persona"
  | "lore"
  | "examples"
  | "sidecar"
  | "summary"
  | "memory"
  | "worldview"
  | "life"
  | "pinned"
  | "history"
  | "note"
  | "stage";

/** A prompt is its pieces in order. Neighbours with the same speaker make one message. */
export interface PromptPiece {
  layer: PromptLayer;
  speaker: "system" | "user" | "agent";
  text: string;
  tokens: number;
}

export type LoreTrace = Pick<FiredLore, "bookName" | "entryId" | "title" | "tokens" | "cause">;

/** Why a reply came out as it did. */
export interface Explanation {
  routeName: string;
  model: string;
  contextTokens: number;
  /** A piece's text is null once it has been deleted. */
  pieces: (Omit<PromptPiece, "text"> & { text: string | null })[];
  /** Whether the pieces still make, to the letter, the prompt that was sent. */
  exact: boolean;
  lore: LoreTrace[];
  loreOverBudget: LoreTrace[];
  /** As the provider counted. */
  usage: Usage | null;
  /** Null when the usage or the route's prices are not known. */
  costUsd: number | null;
}
