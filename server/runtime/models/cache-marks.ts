import type { Prompt } from "./model-call.ts";

// Anthropic's models cache a prompt only up to the messages that are marked for it.
export const cacheMark = { type: "ephemeral" };

/** The system message, which outlasts a move of the history window, and the last turn that will come again. */
export function endsCachedPrefix(
  index: number,
  { turns, recurringTurns = turns.length - 1 }: Prompt,
): boolean {
  return index === 0 || index === recurringTurns;
}
