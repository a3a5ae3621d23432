import { countTokens as count, setMergeCacheSize } from "gpt-tokenizer/encoding/cl100k_base";

// The cache is bounded in entries, not bytes, and one "word" can be a whole message.
setMergeCacheSize(0);

const asPlainText = { disallowedSpecial: new Set<string>() };
const framingTokens = 4;

/** The share of a context that a prompt may fill, because the model's tokenizer is not ours. */
export const tokenizerMargin = 0.95;

/** A turn's size by one common tokenizer. Every model has its own, so budgets leave a margin. */
export function countTurnTokens(text: string): number {
  return count(text, asPlainText) + framingTokens;
}
