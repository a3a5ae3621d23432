import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { FinishReason } from "#contracts/conversation.ts";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import type { Usage } from "#contracts/frames.ts";
import type { Locale } from "#contracts/locale.ts";
import { inAccount, recordAudit } from "#platform";
import { think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Prompt } from "../models/model-call.ts";
import { resolveRoute } from "../models/resolve-route.ts";

export const languageNames: Record<Locale, string> = { en: "English", "zh-CN": "Simplified Chinese" };

interface DraftOrder<Draft> {
  auditType: string;
  /** The agent that it is for, if there is one yet. */
  agentId?: string;
  prompt: Prompt;
  jsonSchema: object;
  /** Undefined when the answer holds no draft. */
  read(answer: string, finishReason: FinishReason): Draft | undefined;
}

/** Has the account's model propose something, with a second chance. Only the asking is recorded. */
export async function askDraft<Draft>(
  deps: RuntimeDeps,
  account: Account,
  order: DraftOrder<Draft>,
  signal: AbortSignal,
): Promise<Draft> {
  const { prompt, agentId } = order;
  const route = await resolveRoute(deps, account);
  const maxTokens = Math.min(Math.max(route.replyTokens, 2000), Math.floor(route.contextTokens / 2));
  const usage: (Usage | null)[] = [];

  async function ask(jsonSchema?: object): Promise<Draft> {
    let answer = "";
    const finish = await think(
      deps,
      route,
      { prompt, signal, maxTokens, jsonSchema, background: true },
      (event) => {
        if (event.type === "text") answer += event.text;
        if (event.type === "text-was-reasoning") answer = "";
      },
    );
    usage.push(finish.usage);
    const draft = order.read(answer, finish.finishReason);
    if (draft === undefined) throw new WayfolkError("MODEL_BAD_DRAFT");
    return draft;
  }

  const audit = (outcome: string) =>
    inAccount(deps.db, account.id, (tx) =>
      recordAudit(tx, deps.clock, account.id, {
        category: "chat",
        type: order.auditType,
        causeId: newId(),
        payload: { ...(agentId && { agentId }), routeId: route.id, model: route.model, usage, outcome },
      }),
    );

  try {
    const draft = await ask(order.jsonSchema).catch((error: unknown) => {
      // Some servers refuse a schema. A model that was held to one and still failed gets the same chance again.
      const { code } = toFailure(error);
      if (code !== "MODEL_BAD_REQUEST" && code !== "MODEL_BAD_DRAFT") throw error;
      return ask(code === "MODEL_BAD_DRAFT" ? order.jsonSchema : undefined);
    });
    await audit("drafted");
    return draft;
  } catch (error) {
    await audit(signal.aborted ? "canceled" : toFailure(error).code);
    throw signal.aborted ? new WayfolkError("INTERRUPTED") : error;
  }
}
