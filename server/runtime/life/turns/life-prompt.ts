import { localDate } from "#cognition";
import { type AgentSnapshot, dayMs, hashJson } from "#platform";
import { lifeActions } from "../../actions/registry.ts";
import { readSnapshot } from "../../agents/snapshots.ts";
import { lifeTurnJsonSchema } from "../../brain/apml/life-turn.ts";
import { disarmApml } from "../../brain/apml/sidecar.ts";
import { tokenizerMargin } from "../../brain/count-tokens.ts";
import { type AssembledPrompt, heldIn } from "../../brain/prompt/assemble-prompt.ts";
import type { History } from "../../brain/prompt/history.ts";
import { tokensOf } from "../../brain/prompt/history-window.ts";
import type { Scene } from "../../brain/prompt/scene.ts";
import { shorten, shortenedTokens } from "../../brain/prompt/shorten.ts";
import { readLines } from "../../chat/read-history.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { readScene, type Staged } from "../../generation/read-scene.ts";
import { isRecorded, type Shown } from "../acting.ts";
import type { Situation } from "../situation.ts";
import { plus } from "../wall-clock.ts";
import { lifeInScene } from "../word-notes.ts";
import type { Begun } from "./begin-turn.ts";
import { fitPrompt } from "./fit-prompt.ts";
import { noHistory, readOwnDayScene } from "./own-day-scene.ts";
import { messageRequest, turnRequest } from "./requests.ts";

export interface LifePrompt extends AssembledPrompt, Shown {
  soulVersion: number;
  hash: string;
  promptTokens: number;
  replyTokens: number;
  lore: Scene["lore"];
  jsonSchema?: object;
}

export async function prepareLifePrompt(deps: RuntimeDeps, call: Begun): Promise<LifePrompt> {
  const { situation, route, hook, kind, late } = call;
  const agent = await readSnapshot(deps, deps.db, situation.life.agentId, situation.agentStamp);
  // A message keeps to the length that replies have. A turn that is cut short is lost.
  const replyTokens = Math.min(
    call.replyTokens,
    kind === "message" ? route.replyTokens : Math.floor(route.contextTokens / 4),
  );
  const room = Math.floor((route.contextTokens - replyTokens) * tokenizerMargin);
  const budgetTokens = Math.min(call.promptTokens, room);
  const reading = readLatest(deps, situation, budgetTokens);
  const [history, staged] = await Promise.all([reading, stage(deps, call, agent, reading)]);
  const { setting, records } = staged;
  const { macros } = staged.scene;

  const notes = staged.notes.filter(({ id }) => id !== hook?.id);
  const offer = { situation, track: "life", notes, setting } as const;
  const held = kind === "turn" && route.sidecarMode === "separate";
  const offered = lifeActions.filter(
    (action) => action.isOffered(offer) && (!held || action.plainFields(offer)),
  );
  const request: Scene["request"] =
    kind === "message"
      ? { type: "writeFirst", text: messageRequest(situation, macros.user, late) }
      : { type: "live", text: turnRequest(offer, offered, disarmApml(macros.user), route.sidecarMode) };
  const life = lifeInScene(staged.scene.agent, notes, situation.now, situation.zone, hook);
  const scene: Scene = {
    ...staged.scene,
    timeZone: situation.conversation && situation.zone,
    life,
    request,
  };
  const assembled = fitPrompt(scene, history, budgetTokens);
  const plain = () =>
    offered.map(({ element, plainFields }) => ({ element, fields: plainFields(offer) ?? {} }));
  return {
    ...assembled,
    soulVersion: agent.soulVersion,
    hash: hashJson(assembled.prompt),
    promptTokens: tokensOf(assembled.pieces),
    replyTokens,
    lore: scene.lore.filter((entry) => !assembled.loreLeftOut.includes(entry)),
    heldToSchema: held,
    jsonSchema: held ? lifeTurnJsonSchema(plain()) : undefined,
    recalled: heldIn(assembled, records),
    names: [macros.user, macros.char],
    notes,
    setting,
  };
}

function stage(
  deps: RuntimeDeps,
  call: Begun,
  agent: AgentSnapshot,
  reading: Promise<History>,
): Promise<Staged> {
  const { workflowId, situation, route, hook } = call;
  const { account, conversation, now, zone } = situation;
  const cue = hook?.reason ?? `${localDate(now, zone)}; ${localDate(plus(now, dayMs), zone)}`;
  const locale = conversation?.locale ?? account.locale ?? "en";
  if (!conversation) return readOwnDayScene(deps, situation, agent, { locale, workflowId, cue });
  const meetup = { workflowId, account, agent, locale, conversation, cue };
  return readScene(
    deps,
    meetup,
    reading.then((history) => ({ route, history })),
    undefined,
  );
}

/** A journal outlasts a chat's window, so Life reads nothing that memory may not, and no summary that it cannot cite. */
async function readLatest(
  deps: RuntimeDeps,
  { conversation }: Situation,
  budgetTokens: number,
): Promise<History> {
  if (!conversation?.leafId) return noHistory;
  const mostLineTokens = 2 * shortenedTokens(budgetTokens);
  const rows = await readLines(deps, conversation.leafId, budgetTokens, mostLineTokens);
  const lines = rows.filter((row) => row.spoken && isRecorded(row));
  return {
    ...noHistory,
    lines: lines.map((line) => shorten(line, mostLineTokens)),
    whole: rows[0]?.depth === 0,
    stored: true,
    agentMessages: Math.floor((rows.at(-1)?.depth ?? 0) / 2) + 1,
    lastWroteAt: lines.findLast(({ speaker }) => speaker === "user")?.createdAt ?? undefined,
  };
}
