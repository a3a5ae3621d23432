import type { FinishReason } from "#contracts/conversation.ts";
import { type Failure, toFailure, WayfolkError } from "#contracts/errors.ts";
import type { Outcome, Usage } from "#contracts/frames.ts";
import { lifeActions } from "../../actions/registry.ts";
import { type LifeTurnEvent, readLifeTurn, readLifeTurnJson } from "../../brain/apml/life-turn.ts";
import { gatherAnswer } from "../../brain/gather-answer.ts";
import { think } from "../../brain/think.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { stoppedByUser } from "../../generation/generations.ts";
import { ModelError } from "../../models/model-error.ts";
import { isBelievable, mayBeBilled } from "../../spending/billing.ts";
import { isLikelyFree } from "../../spending/cap.ts";
import { outcomeOf } from "../../workflows/workflows.ts";
import type { Begun } from "./begin-turn.ts";
import { type LifePrompt, prepareLifePrompt } from "./life-prompt.ts";

export type Turn = Extract<LifeTurnEvent, { type: "life-turn" }>;

export interface Answer {
  outcome: Outcome;
  /** Null if it failed before one was sent. */
  prompt: LifePrompt | null;
  /** A hook's message. */
  text: string;
  turn: Turn | null;
  /** Whether the provider may have done, and billed, any work. */
  billed: boolean;
  /** The wait that the provider asked for. */
  retryAfterMs?: number;
}

/** One attempt, since each has a reservation of its own. It never throws. */
export async function askModel(deps: RuntimeDeps, call: Begun, signal: AbortSignal): Promise<Answer> {
  const { kind, route } = call;
  const answer = gatherAnswer();
  const roots: LifeTurnEvent[] = [];
  const readRoot = kind === "turn" ? (xml: string) => [readLifeTurn(lifeActions, xml)] : undefined;
  let heard = false;
  let usage: Usage | null = null;
  let finishReason: FinishReason | null = null;
  let sent: LifePrompt | null = null;
  try {
    const prepared = await prepareLifePrompt(deps, call);
    signal.throwIfAborted();
    sent = prepared;
    const { prompt, jsonSchema, replyTokens: maxTokens } = sent;
    const request = {
      prompt,
      signal,
      maxTokens,
      jsonSchema,
      readRoot,
      background: true,
      prepaid: true,
      once: true,
    };
    const finish = await think(deps, route, request, (event) => {
      heard = true;
      answer.hear(event);
      if (event.type === "life-turn" || event.type === "rejected") roots.push(event);
    });
    heard = true;
    usage = isBelievable(finish.usage) ? finish.usage : null;
    finishReason = finish.finishReason;
    if (kind === "message" && !answer.text) throw new WayfolkError("MODEL_EMPTY_REPLY");
    const turn =
      kind === "turn" ? requireTurn(jsonSchema ? [readLifeTurnJson(lifeActions, answer.text)] : roots) : null;
    const outcome = { status: "complete", finishReason, usage, failure: null } as const;
    return { outcome, prompt: sent, text: answer.text, turn, billed: true };
  } catch (error) {
    const gaveWay = error === stoppedByUser;
    const failure: Failure = toFailure(error);
    if (failure.code === "INTERNAL" && !gaveWay) deps.log.error({ err: error }, "a life turn failed");
    return {
      outcome: { ...outcomeOf(error, gaveWay), usage, finishReason },
      prompt: sent,
      text: "",
      turn: null,
      // To give way costs nothing, unless the server is a paid one's proxy.
      billed: gaveWay ? !isLikelyFree(route) : heard || mayBeBilled(error),
      retryAfterMs: error instanceof ModelError ? error.retry?.afterMs : undefined,
    };
  }
}

function requireTurn(roots: LifeTurnEvent[]): Turn {
  const root = roots.find(({ type }) => type === "rejected") ?? roots[0];
  if (root?.type !== "life-turn") throw new WayfolkError("BAD_LIFE_TURN", `(${root?.reason ?? "no root"})`);
  return root;
}
