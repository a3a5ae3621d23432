import { WayfolkError } from "#contracts/errors.ts";
import { hashJson, inAccount, recordAudit } from "#platform";
import { contextOf } from "../agents/agents.ts";
import type { ApmlEvent } from "../brain/apml/apml-parser.ts";
import type { SidecarEvent } from "../brain/apml/sidecar.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { historyBudget } from "../brain/history-window.ts";
import { assemblePrompt, continueRequest, promptVersion, type Scene, systemPrompt } from "../brain/prompt.ts";
import { Seam } from "../brain/seam.ts";
import { think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { ModelFinish, Prompt, Route } from "../models/model-call.ts";
import { resolveRoute } from "../models/resolve-route.ts";
import { moveWorkflow } from "../workflows/workflows.ts";
import type { LiveReply } from "./live-reply.ts";
import type { TurnPlan } from "./turn-plan.ts";

// A model whose tokenizer is thriftless, or whose context is smaller than its route says, is offered less history.
const historyShares = [1, 0.6, 0.3, 0.1];

export interface WrittenReply extends ModelFinish {
  route: Route;
  prompt: Prompt;
}

/** Takes a workflow from ACCEPTED to the end of the model's output, which it adds to `reply` as it comes. */
export async function writeReply(
  deps: RuntimeDeps,
  plan: TurnPlan,
  reply: LiveReply,
  signal: AbortSignal,
  hearSidecar: (event: SidecarEvent) => void,
): Promise<WrittenReply> {
  const { workflowId, account, agent, overrides } = plan;
  const [route] = await Promise.all([
    resolveRoute(deps, account),
    moveWorkflow(deps.db, workflowId, "queue"),
  ]);
  const scene: Scene = {
    agent: contextOf(agent, plan.locale),
    userName: account.name,
    timeZone: account.timeZone,
    sidecarMode: route.sidecarMode,
    instructions: plan.instructions,
  };
  const replyTokens = Math.min(
    overrides?.maxTokens ?? route.replyTokens,
    Math.floor(route.contextTokens / 2),
  );
  const budget = historyBudget({ ...route, replyTokens }, countTurnTokens(systemPrompt(scene)));
  const settings = {
    ...overrides,
    maxTokens: replyTokens,
    sampler: { ...route.sampler, ...overrides?.sampler },
  };

  let seam = reply.text ? new Seam(reply.text) : undefined;
  let heard = false;
  const hear = (event: ApmlEvent) => {
    heard = true;
    if (event.type === "text") reply.append("text", seam ? seam.push(event.text) : event.text);
    else if (event.type === "reasoning") reply.append("reasoning", event.text);
    else if (event.type === "text-was-reasoning") {
      reply.moveTextToReasoning();
      // The echo is still to come.
      seam &&= new Seam(reply.text);
    } else if (event.type === "status" || event.type === "rejected") hearSidecar(event);
  };

  let tooLong: unknown;
  let lastPromptHash: string | undefined;
  for (const share of historyShares) {
    const history = await plan.readHistory(Math.floor(budget * share));
    const now = deps.clock.now();
    const prompt = assemblePrompt(scene, history.turns, now, seam && continueRequest(seam.echo));
    const promptHash = hashJson(prompt);
    if (promptHash === lastPromptHash) continue;
    await inAccount(deps.db, account.id, async (tx) => {
      if (!lastPromptHash) await moveWorkflow(tx, workflowId, "start");
      await recordAudit(tx, deps.clock, account.id, {
        category: "chat",
        type: "turn.prompted",
        causeId: workflowId,
        payload: {
          route: {
            id: route.id,
            provider: route.provider,
            model: route.model,
            sidecarMode: route.sidecarMode,
          },
          soul: { agentId: agent.id, version: agent.soulVersion, locale: plan.locale },
          world: { id: agent.worldId, release: agent.release, placeKey: agent.placeKey },
          history: history.reference,
          prompt: { version: promptVersion, hash: promptHash, at: now.toISOString() },
        },
      });
    });
    lastPromptHash = promptHash;
    try {
      const finish = await think(deps, route, { ...settings, prompt, signal }, hear);
      if (!reply.text) throw new WayfolkError("MODEL_EMPTY_REPLY");
      return { ...finish, route, prompt };
    } catch (error) {
      if (heard || !(error instanceof WayfolkError) || error.code !== "MODEL_CONTEXT_FULL") throw error;
      tooLong = error;
    }
  }
  throw tooLong;
}
