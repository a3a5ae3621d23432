import type { MemoryRecord } from "#cognition";
import type { FiredLore, LoreTimers } from "#contracts/lore.ts";
import { noteSchema } from "#contracts/note.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { type ConversationAnchor, inAccount } from "#platform";
import { contextOf } from "../agents/agents.ts";
import type { History } from "../brain/prompt/history.ts";
import type { Scene } from "../brain/prompt/scene.ts";
import type { RuntimeDeps } from "../deps.ts";
import { isCompanionship } from "../life/lives.ts";
import { type LifeNote, readNotes } from "../life/notes.ts";
import { lifeInScene } from "../life/word-notes.ts";
import { scanLore } from "../lore/engine/scan-lore.ts";
import { loadLore } from "../lore/load-lore.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";
import { recallForTurn } from "../memory/recall-for-turn.ts";
import { followClient } from "../memory/remember-exchange.ts";
import { type Setting, settingOf } from "../memory/setting.ts";
import type { Route } from "../models/model-call.ts";
import { readNeighbours } from "../worldview/read-worldview.ts";
import type { TurnPlan } from "./turn-plan.ts";

export interface Meetup
  extends Pick<
    TurnPlan,
    "workflowId" | "account" | "agent" | "locale" | "exchange" | "rewrite" | "instructions"
  > {
  conversation?: Pick<ConversationAnchor, "id" | "kind" | "trial" | "personaId" | "lorebookId" | "note">;
  /** What the agent has on its mind when nobody has spoken. Lore and memory answer to it. */
  cue?: string;
}

/** A scene, with all that was read to make it. */
export interface Staged {
  scene: Scene;
  /** Null where nothing is remembered. */
  setting: Setting | null;
  records: MemoryRecord[];
  notes: LifeNote[];
  loreOverBudget: FiredLore[];
  loreTimers: LoreTimers;
}

/** Reads all that an agent knows as it turns to a user, side by side with the route and the history. */
export async function readScene(
  deps: RuntimeDeps,
  plan: Meetup,
  reading: Promise<{ route: Route; history: History }>,
  request: Scene["request"],
): Promise<Staged> {
  const { account, agent, locale, conversation, workflowId, cue } = plan;
  const lorebookId = conversation?.lorebookId ?? null;
  const [{ route, history }, { kind, persona, notes }, shelf, neighbours] = await Promise.all([
    reading,
    readFraming(deps, plan),
    loadLore(deps, { userId: account.id, agent, locale, lorebookId }),
    readNeighbours(deps, account, agent, locale),
  ]);
  const context = contextOf(agent, locale);
  const now = deps.clock.now();
  const macros = macroContext({
    account,
    persona,
    soul: context.soul,
    now,
    lastWroteAt: history.lastWroteAt,
    pickSeed: conversation?.id ?? agent.id,
    drawSeed: workflowId,
  });
  const names = { user: macros.user, agent: macros.char };
  const setting = settingOf({ account, agent, persona, kind, locale, conversation: conversation ?? null });
  const recalling = setting && recall(deps, plan, setting, history);
  const said = history.lines.map(({ speaker, speakerName, text }) => ({
    name: speakerName ?? names[speaker],
    text,
  }));
  // As a line of its own it would push one that was said out of the scan.
  const last = said.at(-1);
  if (last && cue) last.text += `\n${cue}`;
  const scanning = scanLore(shelf, {
    recent: said,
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
    life:
      kind === "story" ? undefined : lifeInScene(context, notes, now, macros.timeZone, plan.rewrite?.hook),
    mayPlan: conversation !== undefined && isCompanionship(conversation) && !agent.retiredAt,
    neighbours,
    clientInstructions: plan.instructions,
    request,
  };
  return {
    scene,
    setting,
    records: memory?.records ?? [],
    notes,
    loreOverBudget: overBudget,
    loreTimers: timers,
  };
}

/** A fault in memory must never cost a reply. */
async function recall(deps: RuntimeDeps, { exchange, cue }: Meetup, setting: Setting, history: History) {
  try {
    if (exchange) await inAccount(deps.db, setting.userId, (tx) => followClient(deps, tx, setting, exchange));
    return await recallForTurn(deps, setting, history, cue);
  } catch (error) {
    deps.log.error({ err: error }, "a turn went on without its memories");
    return { records: [], recollections: [] };
  }
}

async function readFraming(deps: RuntimeDeps, plan: Meetup) {
  const { account, agent, conversation } = plan;
  const { kind, persona } = await readKindAndPersona(deps, plan);
  if (kind === "story") return { kind, persona, notes: [] };
  const notes = await readNotes(deps, deps.db, {
    agentId: agent.id,
    userId: isCompanionship({ kind, trial: conversation?.trial ?? false }) ? account.id : null,
    personaId: persona?.id ?? null,
    conversationId: conversation?.id ?? null,
    remembers: account.memory === "on",
  });
  return { kind, persona, notes };
}

/** A request that brings its own history is framed as a new conversation with that agent would be. */
async function readKindAndPersona({ db }: RuntimeDeps, { conversation, account, agent }: Meetup) {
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
