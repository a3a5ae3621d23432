import type { Sequence, Token } from "./llama-api.ts";

export interface PromptPlan {
  tokens: Token[];
  /** How many of the tokens the next turn's prompt is likely to start with. */
  stableTokens: number;
  stepTokens: number;
}

/**
 * Brings the sequence up to the prompt and returns how many tokens its cache already held. The library
 * would do this in one call that cannot be stopped, which on a CPU can last minutes.
 */
export async function evaluatePrompt(
  sequence: Sequence,
  plan: PromptPlan,
  signal: AbortSignal,
): Promise<number> {
  // Generation has to evaluate at least one token itself.
  const tokens = plan.tokens.slice(0, -1);
  const evaluateUpTo = async (end: number) => {
    while (sequence.nextTokenIndex < end) {
      signal.throwIfAborted();
      const start = sequence.nextTokenIndex;
      await sequence.evaluateWithoutGeneratingNewTokens(
        tokens.slice(start, Math.min(start + plan.stepTokens, end)),
      );
    }
  };

  await sequence.adaptStateToTokens(tokens, false);
  const cachedTokens = sequence.nextTokenIndex;
  // A recurrent or hybrid model can rewind only to a checkpoint.
  if (sequence.needsCheckpoints && cachedTokens < plan.stableTokens) {
    await evaluateUpTo(Math.min(plan.stableTokens, tokens.length));
    await sequence.takeCheckpoint();
  }
  await evaluateUpTo(tokens.length);
  return cachedTokens;
}
