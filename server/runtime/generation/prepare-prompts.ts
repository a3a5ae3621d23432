import type { MemoryRecord } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import type { FiredLore } from "#contracts/lore.ts";
import { noteSchema } from "#contracts/note.ts";
import { because } from "#contracts/reasons.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { hashJson, inAccount } from "#platform";
import { contextOf } from "../agents/agents.ts";
import { type AssembledPrompt, assemblePrompt } from "../brain/prompt/assemble-prompt.ts";
import type { Carry, History } from "../brain/prompt/history.ts";
import { tokensOf } from "../brain/prompt/history-window.ts";
import type { Scene } from "../brain/prompt/scene.ts";
import type { RuntimeDeps } from "../deps.ts";
import { scanLore } from "../lore/engine/scan-lore.ts";
import { loadLore } from "../lore/load-lore.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";
import { recallForTurn } from "../memory/recall-for-turn.ts";
import { followClient } from "../memory/remember-exchange.ts";
import { type Setting, settingOf } from "../memory/setting.ts";
import type { Route } from "../models/model-call.ts";
import { resolveBrain } from "../models/resolve-brain.ts";
import { readNeighbours } from "../worldview/read-worldview.ts";
import type { TurnPlan } from "./turn-plan.ts";

// The model's tokenizer is not ours.
const tokenizerMargin = 0.95;
// A model whose tokenizer is thriftless, or whose context is smaller than its route says, is offered less.
const budgetShares = [1, 0.6, 0.3, 0.1];
const fewestReplyTokens = 64;

export interface TurnPrompt extends AssembledPrompt {
  hash: string;
  replyTokens: number;
  at: Date;
  history: History;
  carry: Carry;
  lore: FiredLore[];
  loreOverBudget: FiredLore[];
  /** Null where nothing is remembered. */
  setting: Setting | null;
  recalled: MemoryRecord[];
}

/** Reads all that a turn needs, side by side. `prompts` are the one to send, then ever shorter ones to fall back on. */
export async function preparePrompts(deps: RuntimeDeps, plan: TurnPlan, request: Scene["request"]) {
  const { account, agent, locale, conversation, workflowId } = plan;
  const lorebookId = conversation?.lorebookId ?? null;
  const [{ route, budgetTokens, history }, { kind, persona }, shelf, neighbours] = await Promise.all([
    readRouteAndHistory(deps, plan),
    readFraming(deps, plan),
    loadLore(deps, { userId: account.id, agent, locale, lorebookId }),
    readNeighbours(deps, account, agent, locale),
  ]);
  const context = contextOf(agent, locale);
  const at = deps.clock.now();
  const macros = macroContext({
    account,
    persona,
    soul: context.soul,
    now: at,
    lastWroteAt: history.lastWroteAt,
    pickSeed: conversation?.id ?? agent.id,
    drawSeed: workflowId,
  });
  const names = { user: macros.user, agent: macros.char };
  const setting = settingOf({ account, agent, persona, kind, locale, conversation: conversation ?? null });
  const recalling = setting && recall(deps, plan, setting, history);
  const scanning = scanLore(shelf, {
    recent: history.lines.map(({ speaker, speakerName, text }) => ({
      name: speakerName ?? names[speaker],
      text,
    })),
    chatLength: (history.lines.at(-1)?.depth ?? -1) + 1,
    agentMessages: history.agentMessages,
    greetingIndex: history.greetingIndex,
    contextTokens: route.contextTokens,
    timers: history.carry?.loreTimers,
    random: macros.random,
    expand: (text) => expandMacros(text, macros),
  });
  const [{ fired, overBudget, timers }, memory] = await Promise.all([scanning, recalling]);
  const scene: Scene = {
    agent: context,
    kind,
    // The hub is where an agent lives that belongs to no world, and a card brings a setting of its own.
    inWorld: agent.worldSlug !== hubWorldSlug,
    macros,
    timeZone: account.timeZone,
    personaDescription: persona?.description ?? "",
    authorsNote: noteSchema.parse(conversation?.note ?? {}),
    sidecarMode: route.sidecarMode,
    lore: fired,
    recollections: memory?.recollections ?? null,
    neighbours,
    clientInstructions: plan.instructions,
    request,
  };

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
        carry: { windowFrom: window[0]?.depth ?? 0, exampleBlocks, agentMessages, loreTimers: timers },
        lore: fired.filter((entry) => !loreLeftOut.includes(entry)),
        loreOverBudget: [...loreLeftOut, ...overBudget],
        setting,
        recalled:
          memory?.records.filter(({ id }) => assembled.pieces.some((piece) => piece.memory?.id === id)) ?? [],
      };
    }
  }
  return { route, prompts: prompts() };
}

/** A fault in memory must never cost a reply. */
async function recall(deps: RuntimeDeps, { exchange }: TurnPlan, setting: Setting, history: History) {
  try {
    if (exchange) await inAccount(deps.db, setting.userId, (tx) => followClient(deps, tx, setting, exchange));
    return await recallForTurn(deps, setting, history);
  } catch (error) {
    deps.log.error({ err: error }, "a turn went on without its memories");
    return { records: [], recollections: [] };
  }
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

/** A request that brings its own history is framed as a new conversation with that agent would be. */
async function readFraming({ db }: RuntimeDeps, { conversation, account, agent }: TurnPlan) {
  if (conversation) {
    const { kind, personaId } = conversation;
    return { kind, persona: personaId ? await db.persona.findUnique({ where: { id: personaId } }) : null };
  }
  const [imported, persona] = await Promise.all([
    db.agentCard.count({ where: { agentId: agent.id } }),
    db.persona.findFirst({ where: { userId: account.id, isDefault: true } }),
  ]);
  return { kind: imported ? ("story" as const) : ("companion" as const), persona };
}

/** Some servers drop the start of a prompt that is too long, Soul and all, and say nothing. */
function roomForReply({ pieces }: AssembledPrompt, { contextTokens, replyTokens }: Route): number {
  const tokens = tokensOf(pieces);
  if (tokens + fewestReplyTokens <= contextTokens) return Math.min(replyTokens, contextTokens - tokens);
  throw new WayfolkError("MODEL_CONTEXT_FULL", because("promptTooLong", { tokens, contextTokens }));
}
