import { setImmediate } from "node:timers/promises";
import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { inAccount } from "#platform";
import { requireAgent } from "../agents/agents.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { History, Line } from "../brain/prompt/history.ts";
import { shortenedTokens } from "../brain/prompt/shorten.ts";
import type { RuntimeDeps } from "../deps.ts";
import { startUnstoredGeneration } from "../generation/start-generation.ts";
import type { TurnPlan } from "../generation/turn-plan.ts";
import { exchangeOf } from "../memory/remember-exchange.ts";
import { acceptWorkflow } from "../workflows/workflows.ts";

const tokensBetweenPauses = 2000;

export interface HistoryRequest extends Pick<TurnPlan, "instructions" | "overrides"> {
  agentHandle: string;
  turns: Pick<Line, "speaker" | "text" | "hasMacros">[];
}

/** A turn for a client that keeps its own history. */
export async function completeHistory(
  deps: RuntimeDeps,
  account: Account,
  { agentHandle, turns, ...rest }: HistoryRequest,
  signal: AbortSignal,
) {
  const agent = await requireAgent(deps, account, agentHandle);
  const workflowId = newId();
  await inAccount(deps.db, account.id, (tx) =>
    acceptWorkflow(tx, deps, { id: workflowId, userId: account.id, agentId: agent.id }, "api"),
  );
  const { reply } = startUnstoredGeneration(deps, signal, {
    ...rest,
    workflowId,
    account,
    agent,
    locale: account.locale ?? "en",
    exchange: account.memory === "on" ? exchangeOf(turns) : undefined,
    readHistory: (budgetTokens) => historyOf(turns, budgetTokens),
  });
  return { workflowId, frames: reply.frames(signal) };
}

/** A history can run to megabytes, so only its end is counted, making way for everyone else's streams as it goes. */
async function historyOf(turns: HistoryRequest["turns"], budgetTokens: number): Promise<History> {
  const spoken = turns.filter((turn) => turn.text.trim());
  const lines: Line[] = [];
  let total = 0;
  let leastTotal = 0;
  for (const turn of spoken.toReversed()) {
    if (leastTotal > budgetTokens) break;
    const tokens = countTurnTokens(turn.text);
    lines.push({ ...turn, tokens, depth: spoken.length - 1 - lines.length });
    if ((total % tokensBetweenPauses) + tokens >= tokensBetweenPauses) await setImmediate();
    total += tokens;
    leastTotal += Math.min(tokens, shortenedTokens(budgetTokens));
  }
  return {
    lines: lines.reverse(),
    whole: lines.length === spoken.length,
    stored: false,
    agentMessages: spoken.filter((turn) => turn.speaker === "agent").length,
    greetingIndex: 0,
    pins: [],
    summaries: [],
  };
}
