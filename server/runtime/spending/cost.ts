import type { Usage } from "#contracts/frames.ts";
import type { Prices } from "#contracts/route.ts";

/** In US dollars. Null when the route's prices are not known. */
export function costOf(
  { inputTokens, cachedTokens, outputTokens }: Usage,
  prices: Prices = {},
): number | null {
  const { input, output, cached = input } = prices;
  if (input === undefined || output === undefined || cached === undefined) return null;
  return ((inputTokens - cachedTokens) * input + cachedTokens * cached + outputTokens * output) / 1_000_000;
}
