import { WayfolkError } from "#contracts/errors.ts";
import { inAccount, recordAudit } from "#platform";
import type { ApmlEvent } from "../brain/apml/apml-parser.ts";
import type { SidecarEvent } from "../brain/apml/sidecar.ts";
import { promptVersion } from "../brain/prompt/assemble-prompt.ts";
import { tokensOf } from "../brain/prompt/history-window.ts";
import { Seam } from "../brain/seam.ts";
import { think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import { rewriteRequest } from "../life/rewrite.ts";
import { claimForChat, localServerOf } from "../models/local-server.ts";
import type { ModelFinish, Prompt, Route } from "../models/model-call.ts";
import { moveWorkflow } from "../workflows/workflows.ts";
import type { LiveReply } from "./live-reply.ts";
import { preparePrompts, type TurnPrompt } from "./prepare-prompts.ts";
import type { TurnPlan } from "./turn-plan.ts";

export interface WrittenReply extends ModelFinish {
  route: Route;
  prompt: Prompt;
}

export interface ReplyWatcher {
  /** Called with each prompt as it is sent. */
  onPrompt(route: Route, prompt: TurnPrompt): void;
  onSidecar(event: SidecarEvent): void;
}

/** Takes a workflow from ACCEPTED to the end of the model's output, which it adds to `reply` as it comes. */
export async function writeReply(
  deps: RuntimeDeps,
  plan: TurnPlan,
  reply: LiveReply,
  signal: AbortSignal,
  watcher: ReplyWatcher,
): Promise<WrittenReply> {
  const { workflowId, account, overrides, userDraft } = plan;
  let seam = reply.text ? new Seam(reply.text) : undefined;
  const suggestion = userDraft === undefined ? undefined : ({ type: "suggest", draft: userDraft } as const);
  const writingFirst = plan.rewrite && ({ type: "writeFirst", text: rewriteRequest } as const);
  const [{ route, prompts }] = await Promise.all([
    preparePrompts(deps, plan, seam ? { type: "continue", echo: seam.echo } : (suggestion ?? writingFirst)),
    moveWorkflow(deps.db, workflowId, "queue"),
  ]);

  let heard = false;
  const hear = (event: ApmlEvent) => {
    heard = true;
    if (event.type === "text") reply.append("text", seam ? seam.push(event.text) : event.text);
    else if (event.type === "reasoning") reply.append("reasoning", event.text);
    else if (event.type === "text-was-reasoning") {
      reply.moveTextToReasoning();
      // The echo is still to come.
      seam &&= new Seam(reply.text);
    } else if (event.type !== "review" && event.type !== "life-turn") watcher.onSidecar(event);
  };

  const localServer = localServerOf(route);
  let tooLong: unknown;
  for (const turnPrompt of prompts) {
    await inAccount(deps.db, account.id, async (tx) => {
      if (!tooLong) await moveWorkflow(tx, workflowId, "start", { localServer });
      await recordAudit(tx, deps.clock, account.id, {
        category: "chat",
        type: "turn.prompted",
        causeId: workflowId,
        payload: referencesOf(plan, route, turnPrompt),
      });
    });
    claimForChat(deps, localServer);
    watcher.onPrompt(route, turnPrompt);
    const { prompt, replyTokens: maxTokens } = turnPrompt;
    const request = {
      prompt,
      promptTokens: tokensOf(turnPrompt.pieces),
      signal,
      maxTokens,
      stop: overrides?.stop,
      seed: overrides?.seed,
      makesReply: !suggestion,
    };
    try {
      const finish = await think(deps, route, request, hear);
      if (seam) reply.append("text", seam.end());
      if (!reply.text) throw new WayfolkError("MODEL_EMPTY_REPLY");
      return { ...finish, route, prompt };
    } catch (error) {
      if (heard || !(error instanceof WayfolkError) || error.code !== "MODEL_CONTEXT_FULL") throw error;
      tooLong = error;
    }
  }
  throw tooLong;
}

/** What a prompt was made from, with no copy of anyone's words. */
function referencesOf({ agent, locale, conversation }: TurnPlan, route: Route, turn: TurnPrompt) {
  const { id, provider, model, sidecarMode } = route;
  return {
    route: { id, provider, model, sidecarMode },
    soul: { agentId: agent.id, version: agent.soulVersion, locale },
    world: { id: agent.worldId, release: agent.release, placeKey: agent.placeKey },
    personaId: conversation?.personaId ?? null,
    lore: turn.lore.map(({ entryId }) => entryId),
    memoryIds: turn.recalled.map(({ id }) => id),
    noteIds: turn.notes.map(({ id }) => id),
    summaryId: turn.pieces.find(({ summaryId }) => summaryId)?.summaryId ?? null,
    history: { fromDepth: turn.carry.windowFrom, messages: turn.window.length },
    prompt: { version: promptVersion, hash: turn.hash, at: turn.at.toISOString() },
  };
}
