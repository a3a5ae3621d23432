import { setImmediate } from "node:timers/promises";
import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { hashJson, inAccount } from "#platform";
import { requireAgent } from "../agents/agents.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { tokensToSkip } from "../brain/history-window.ts";
import type { RuntimeDeps } from "../deps.ts";
import { stoppedByUser } from "../generation/generations.ts";
import { startGeneration } from "../generation/start-generation.ts";
import type { History, TurnPlan } from "../generation/turn-plan.ts";
import type { Turn } from "../models/model-call.ts";
import { acceptWorkflow } from "../workflows/workflows.ts";

const tokensBetweenPauses = 2000;

export interface HistoryRequest extends Pick<TurnPlan, "instructions" | "overrides"> {
  agentHandle: string;
  turns: Turn[];
}

/** A turn for a client that keeps its own history. Nothing keeps the reply for it, so leaving stops it. */
export async function completeHistory(
  deps: RuntimeDeps,
  account: Account,
  { agentHandle, turns, ...rest }: HistoryRequest,
  signal: AbortSignal,
) {
  const agent = await requireAgent(deps, account, agentHandle);
  const sizes = await measure(turns, signal);
  const workflowId = newId();
  await inAccount(deps.db, account.id, (tx) =>
    acceptWorkflow(tx, deps, { id: workflowId, userId: account.id, agentId: agent.id }, "api"),
  );
  const { reply, controller } = startGeneration(deps, {
    ...rest,
    workflowId,
    account,
    agent,
    locale: account.locale ?? "en",
    readHistory: async (budgetTokens) => windowOf(turns, sizes, budgetTokens),
  });
  const stop = () => controller.abort(stoppedByUser);
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  return { workflowId, frames: reply.frames(signal) };
}

/** A history can run to megabytes, so counting it makes way for everyone else's streams as it goes. */
async function measure(turns: Turn[], signal: AbortSignal): Promise<number[]> {
  const sizes: number[] = [];
  let unbrokenTokens = 0;
  for (const { text } of turns) {
    const size = countTurnTokens(text);
    sizes.push(size);
    unbrokenTokens += size;
    if (unbrokenTokens < tokensBetweenPauses) continue;
    unbrokenTokens = 0;
    await setImmediate();
    if (signal.aborted) throw new WayfolkError("INTERRUPTED");
  }
  return sizes;
}

function windowOf(all: Turn[], sizes: number[], budgetTokens: number): History {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const skipped = tokensToSkip(total, sizes.at(-1) ?? 0, budgetTokens);
  let first = 0;
  for (let before = 0; before < skipped; first++) before += sizes[first] ?? 0;
  const turns = all.slice(first);
  return { turns, reference: { firstIndex: first, count: turns.length, hash: hashJson(turns) } };
}
