import type { RouteSettings } from "#contracts/route.ts";

// The model's tokenizer is not ours.
const tokenizerMargin = 0.95;
// Fixed, so that the window does not move with the length of the last turn's note.
const noteTokens = 160;
const stepShare = 0.18;

/** The tokens left for history beside a system prompt and the reply. */
export function historyBudget(
  route: Pick<RouteSettings, "contextTokens" | "replyTokens">,
  systemTokens: number,
) {
  return Math.floor((route.contextTokens - route.replyTokens) * tokenizerMargin) - systemTokens - noteTokens;
}

/**
 * How many tokens of a conversation's start to leave out. It moves in steps, so that between two steps each
 * prompt begins with the one before it and the provider's cache serves. It never cuts into the newest turn.
 */
export function tokensToSkip(totalTokens: number, newestTurnTokens: number, budget: number): number {
  const step = Math.max(1, Math.floor(budget * stepShare));
  const stepped = Math.ceil(Math.max(0, totalTokens - budget) / step) * step;
  return Math.min(stepped, totalTokens - newestTurnTokens);
}
