import type { AssembledPrompt } from "../brain/prompt/assemble-prompt.ts";
import type { History } from "../brain/prompt/history.ts";
import { tokensOf } from "../brain/prompt/history-window.ts";

// Shares of the history's budget. The window's next step drops its oldest fifth and a turn more.
const nearlyFull = 0.75;
const leavingNext = 0.25;
const summarized = 0.3;

/**
 * The depth up to which a summary should now be written, if one should. It is made ahead of the window's next
 * step and taken up with it, so that the prompt's prefix breaks once and not twice.
 */
export function summaryTarget(
  history: History,
  { window, historyBudgetTokens }: AssembledPrompt,
): number | undefined {
  const cut = !history.whole || window.length < history.lines.length;
  if (!cut && tokensOf(window) < nearlyFull * historyBudgetTokens) return undefined;
  const depthAt = (share: number) => {
    let tokens = 0;
    const first = window.find((line) => {
      tokens += line.tokens;
      return tokens > share * historyBudgetTokens;
    });
    return ((first ?? window.at(-1))?.depth ?? 0) - 1;
  };
  const covered = history.summaries.at(-1)?.throughDepth ?? -1;
  return covered < depthAt(leavingNext) ? depthAt(summarized) : undefined;
}
