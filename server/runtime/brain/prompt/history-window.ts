import type { History, Line } from "./history.ts";

const leastKeptShare = 0.8;
// Keyed lore makes the budget swell and shrink from turn to turn, and the window must not follow it back and forth.
const refillBelowShare = 0.6;

export const tokensOf = (parts: { tokens: number }[]) => parts.reduce((sum, { tokens }) => sum + tokens, 0);

/**
 * The newest lines that fit the budget, and always the last. The window's start moves in steps, so that between
 * two steps each prompt begins with the one before it and the provider's cache serves.
 */
export function fitWindow(
  {
    lines,
    whole,
    stored,
    carry,
  }: Pick<History, "lines" | "whole" | "stored"> & { carry?: { windowFrom: number } },
  budgetTokens: number,
): Line[] {
  const starts: { index: number; depth: number; tokens: number }[] = [];
  let tokens = 0;
  for (const [back, { depth, tokens: size }] of lines.toReversed().entries()) {
    tokens += size;
    if (tokens > budgetTokens && back > 0) break;
    starts.push({ index: lines.length - 1 - back, depth, tokens });
  }
  const longest = starts.at(-1);
  if (!longest) return [];

  const from = carry?.windowFrom ?? 0;
  const stillFits = longest.depth <= from || (lines[longest.index - 1]?.depth ?? (whole ? -1 : from)) < from;
  const kept = stillFits ? starts.findLast(({ depth }) => depth >= from) : undefined;
  if (kept && kept.tokens >= refillBelowShare * budgetTokens) return lines.slice(kept.index);
  if (whole && longest.index === 0) return lines;

  const full = starts.filter((start) => start.tokens >= leastKeptShare * budgetTokens);
  // With no memory of the last start, the roundest depth is the one that most turns in a row will agree on.
  const [chosen = longest] = stored ? full : full.toSorted((a, b) => roundness(b.depth) - roundness(a.depth));
  return lines.slice(chosen.index);
}

/** The largest power of two that divides a number. */
const roundness = (depth: number) => depth & -depth;
