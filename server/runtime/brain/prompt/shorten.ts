import { countTurnTokens } from "../count-tokens.ts";
import type { Line } from "./history.ts";

/** What is left of a message that is too long for the window, so that the ones before it still have room. */
export const shortenedTokens = (budgetTokens: number) => Math.ceil(budgetTokens / 8);

/** The start of a text, in about so many tokens. */
export function startOf({ text, tokens }: Pick<Line, "text" | "tokens">, mostTokens: number): string {
  return text.slice(0, Math.ceil((text.length * mostTokens) / tokens)).replace(/[\ud800-\udbff]$/, "");
}

export function shorten(line: Line, mostTokens: number): Line {
  if (line.tokens <= mostTokens) return line;
  const text = startOf(line, mostTokens);
  return { ...line, text, tokens: countTurnTokens(text), shortened: true };
}
