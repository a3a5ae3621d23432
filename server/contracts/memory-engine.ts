import * as z from "zod";
import { type EmbedderStatus, type EmbeddingModel, embeddingModels } from "./embedder.ts";
import type { Failure } from "./errors.ts";

export const embeddingModelIdSchema = z.enum(embeddingModels.map(({ id }) => id));

export const hindsightAddressSchema = z.object({
  url: z.string().trim().max(500),
  /** Left out, the key already stored for this address is kept. Empty, there is none. */
  key: z.string().trim().max(1000).optional(),
});

export type HindsightAddress = z.infer<typeof hindsightAddressSchema>;

const substrateChoiceSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("builtIn") }),
  z.object({ kind: z.literal("supervised") }),
  hindsightAddressSchema.extend({ kind: z.literal("remote") }),
]);

export type SubstrateChoice = z.infer<typeof substrateChoiceSchema>;

/** What is left out stays as it is. */
export const engineChangeSchema = z.object({
  substrate: substrateChoiceSchema.optional(),
  embedder: embeddingModelIdSchema.optional(),
});

export type EngineChange = z.infer<typeof engineChangeSchema>;

/** All that a member may know of the engine: no address, no cause, and no count of other people's records. */
export interface RecallStatus {
  /**
   * `wordsOnly`: some or all records are found by their words alone, and not by their meaning.
   * `standingIn`: Hindsight is chosen but cannot serve yet, so the built-in substrate does.
   */
  recall: "full" | "wordsOnly" | "standingIn";
  /** From 0 to 1, while measurable work towards `full` is under way. */
  progress: number | null;
}

/** In every state but `ready`, the built-in substrate answers some or all questions. */
export type HindsightHealth =
  | { state: "waiting" | "installing" | "starting" | "ready" }
  | { state: "copying"; done: number; total: number }
  | { state: "failed"; failure: Failure };

/** A Hindsight that is no longer chosen, and whose copies of people's words are not yet deleted. */
export interface Leftover {
  id: string;
  /** Null for the one that Wayfolk ran. */
  url: string | null;
  /** How the names of its banks begin. */
  bankPrefix: string;
  failure: Failure | null;
}

export interface EngineStatus {
  forMembers: RecallStatus;
  substrate: { kind: "builtIn" | "supervised" } | { kind: "remote"; url: string; hasKey: boolean };
  embedderId: EmbeddingModel["id"];
  embedder: EmbedderStatus;
  /** Null while the built-in substrate is chosen. */
  hindsight: HindsightHealth | null;
  leftovers: Leftover[];
}
