import { WayfolkError } from "#contracts/errors.ts";
import type { FiredLore } from "#contracts/lore.ts";
import { because } from "#contracts/reasons.ts";
import { hashJson } from "#platform";
import { tokenizerMargin } from "../brain/count-tokens.ts";
import { type AssembledPrompt, assemblePrompt, heldIn } from "../brain/prompt/assemble-prompt.ts";
import type { Carry, History } from "../brain/prompt/history.ts";
import { tokensOf } from "../brain/prompt/history-window.ts";
import type { Scene } from "../brain/prompt/scene.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Shown } from "../life/acting.ts";
import type { Route } from "../models/model-call.ts";
import { resolveBrain } from "../models/resolve-brain.ts";
import { readScene } from "./read-scene.ts";
import type { TurnPlan } from "./turn-plan.ts";

// A model whose tokenizer is thriftless, or whose context is smaller than its route says, is offered less.
const budgetShares = [1, 0.6, 0.3, 0.1];
const fewestReplyTokens = 64;

export interface TurnPrompt extends AssembledPrompt, Shown {
  hash: string;
  replyTokens: number;
  at: Date;
  history: History;
  carry: Carry;
  lore: FiredLore[];
  loreOverBudget: FiredLore[];
  mayPlan: boolean;
}

/** Reads all that a turn needs, side by side. `prompts` are the one to send, then ever shorter ones to fall back on. */
export async function preparePrompts(deps: RuntimeDeps, plan: TurnPlan, request: Scene["request"]) {
  const reading = readRouteAndHistory(deps, plan);
  const [{ route, budgetTokens, history }, staged] = await Promise.all([
    reading,
    readScene(deps, plan, reading, request),
  ]);
  const { scene, setting, notes, loreTimers } = staged;
  const { now: at, user, char } = scene.macros;

  function* prompts(): Generator<TurnPrompt> {
    let lastHash: string | undefined;
    for (const share of budgetShares) {
      const assembled = assemblePrompt(scene, history, Math.floor(budgetTokens * share));
      const replyTokens = roomForReply(assembled, route);
      const hash = hashJson(assembled.prompt);
      if (hash === lastHash) continue;
      lastHash = hash;
      const { window, exampleBlocks, loreLeftOut } = assembled;
      const { agentMessages } = history;
      yield {
        ...assembled,
        hash,
        replyTokens,
        at,
        history,
        carry: { windowFrom: window[0]?.depth ?? 0, exampleBlocks, agentMessages, loreTimers },
        lore: scene.lore.filter((entry) => !loreLeftOut.includes(entry)),
        loreOverBudget: [...loreLeftOut, ...staged.loreOverBudget],
        setting,
        recalled: heldIn(assembled, staged.records),
        notes,
        names: [user, char],
        mayPlan: scene.mayPlan ?? false,
      };
    }
  }
  return { route, prompts: prompts() };
}

async function readRouteAndHistory(deps: RuntimeDeps, plan: TurnPlan) {
  const { account, agent, conversation, overrides } = plan;
  const brain = await resolveBrain(deps, account, agent.id, conversation?.routeId, "chat");
  const route: Route = {
    ...brain,
    replyTokens: Math.min(overrides?.maxTokens ?? brain.replyTokens, Math.floor(brain.contextTokens / 2)),
    sampler: { ...brain.sampler, ...overrides?.sampler },
  };
  const budgetTokens = Math.floor((route.contextTokens - route.replyTokens) * tokenizerMargin);
  return { route, budgetTokens, history: await plan.readHistory(budgetTokens) };
}

/** Some servers drop the start of a prompt that is too long, Soul and all, and say nothing. */
function roomForReply({ pieces }: AssembledPrompt, { contextTokens, replyTokens }: Route): number {
  const tokens = tokensOf(pieces);
  if (tokens + fewestReplyTokens <= contextTokens) return Math.min(replyTokens, contextTokens - tokens);
  throw new WayfolkError("MODEL_CONTEXT_FULL", because("promptTooLong", { tokens, contextTokens }));
}
