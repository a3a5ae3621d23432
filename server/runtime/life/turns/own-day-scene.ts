import type { Locale } from "#contracts/locale.ts";
import { noteSchema } from "#contracts/note.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import type { AgentSnapshot } from "#platform";
import { contextOf } from "../../agents/agents.ts";
import type { History } from "../../brain/prompt/history.ts";
import type { RuntimeDeps } from "../../deps.ts";
import type { Staged } from "../../generation/read-scene.ts";
import { macroContext } from "../../macros/macro-context.ts";
import { recallForTurn } from "../../memory/recall-for-turn.ts";
import { settingFor } from "../../memory/setting.ts";
import { readNotes } from "../notes.ts";
import type { Situation } from "../situation.ts";

export const noHistory: History = {
  lines: [],
  whole: true,
  stored: false,
  agentMessages: 0,
  greetingIndex: 0,
  pins: [],
  summaries: [],
};

/** An agent by itself. All its users may come to read what it makes of this, so nothing of its payer's is in it. */
export async function readOwnDayScene(
  deps: RuntimeDeps,
  { account, now, zone }: Situation,
  agent: AgentSnapshot,
  { locale, workflowId, cue }: { locale: Locale; workflowId: string; cue: string },
): Promise<Staged> {
  const context = contextOf(agent, locale);
  const inWorld = agent.worldSlug !== hubWorldSlug;
  const anyone = { ...account, name: "someone", timeZone: zone };
  const meeting = {
    account: anyone,
    agent,
    persona: null,
    kind: "companion",
    locale,
    conversation: null,
  } as const;
  const commonKnowledge = { ...settingFor(meeting), audiences: [{ worldId: agent.worldId }] };
  const nobody = { userId: null, personaId: null, conversationId: null, remembers: false };
  const [notes, memory] = await Promise.all([
    readNotes(deps, deps.db, { ...nobody, agentId: agent.id, ownDay: true }),
    inWorld ? recallForTurn(deps, commonKnowledge, noHistory, cue) : null,
  ]);
  return {
    scene: {
      agent: context,
      kind: "companion",
      inWorld,
      macros: macroContext({
        account: anyone,
        soul: context.soul,
        now,
        pickSeed: agent.id,
        drawSeed: workflowId,
      }),
      timeZone: null,
      personaDescription: "",
      authorsNote: noteSchema.parse({}),
      sidecarMode: "separate",
      lore: [],
      recollections: memory?.recollections ?? null,
      neighbours: [],
    },
    setting: null,
    records: memory?.records ?? [],
    notes,
    loreOverBudget: [],
    loreTimers: {},
  };
}
