// What a provider will have billed, as far as can be told from here.
import { WayfolkError } from "#contracts/errors.ts";
import type { Usage } from "#contracts/frames.ts";
import { ModelError } from "../models/model-error.ts";

const mostBelievableTokens = 100_000_000;

/** For a call that failed before any output: whether the provider may have read the prompt all the same. */
export function mayBeBilled(error: unknown): boolean {
  if (error instanceof ModelError) return !error.turnedAway;
  return !(error instanceof WayfolkError) || error.code === "INTERRUPTED";
}

/** Some servers report zeros when they have not counted. */
export function isBelievable(usage: Usage | null): usage is Usage {
  if (!usage || usage.inputTokens === 0 || usage.cachedTokens > usage.inputTokens) return false;
  return Object.values(usage).every(
    (tokens) => Number.isInteger(tokens) && tokens >= 0 && tokens <= mostBelievableTokens,
  );
}
