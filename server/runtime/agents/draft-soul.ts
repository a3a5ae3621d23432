import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { DraftRequest } from "#contracts/agent-requests.ts";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import type { Usage } from "#contracts/frames.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Soul } from "#contracts/soul.ts";
import { inAccount, recordAudit } from "#platform";
import { think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import { resolveRoute } from "../models/resolve-route.ts";
import { draftFields, draftJsonSchema, readDraft } from "./read-draft.ts";

const languages: Record<Locale, string> = { en: "English", "zh-CN": "Simplified Chinese" };

const instructionsIn = (locale: Locale) =>
  [
    "You create characters for conversation and story. From the user's idea, invent one specific, vivid character.",
    `Write in the language of the idea, or if that is unclear in ${languages[locale]}.`,
    "Answer with one JSON object and nothing else. It has these fields:",
    ...Object.entries(draftFields).map(([field, { asks }]) => `"${field}": ${asks}`),
  ].join("\n");

/** Has the account's model write a Soul from an idea. It is only a proposal: nothing is saved. */
export async function draftSoul(
  deps: RuntimeDeps,
  account: Account,
  { idea, locale }: DraftRequest,
  signal: AbortSignal,
): Promise<Soul> {
  const route = await resolveRoute(deps, account);
  const prompt = { system: instructionsIn(locale), turns: [{ speaker: "user" as const, text: idea }] };
  const maxTokens = Math.min(Math.max(route.replyTokens, 2000), Math.floor(route.contextTokens / 2));
  const usage: (Usage | null)[] = [];

  async function ask(jsonSchema?: object): Promise<Soul> {
    let answer = "";
    const finish = await think(
      deps,
      route,
      { prompt, signal, maxTokens, jsonSchema, background: true },
      (event) => {
        if (event.type === "text") answer += event.text;
      },
    );
    usage.push(finish.usage);
    return readDraft(answer, finish.finishReason);
  }

  const audit = (outcome: string) =>
    inAccount(deps.db, account.id, (tx) =>
      recordAudit(tx, deps.clock, account.id, {
        category: "chat",
        type: "soul.drafted",
        causeId: newId(),
        payload: { routeId: route.id, model: route.model, usage, outcome },
      }),
    );

  try {
    const soul = await ask(draftJsonSchema).catch((error: unknown) => {
      // Some servers refuse a schema. A model that was held to one and still failed gets the same chance again.
      const { code } = toFailure(error);
      if (code !== "MODEL_BAD_REQUEST" && code !== "MODEL_BAD_DRAFT") throw error;
      return ask(code === "MODEL_BAD_DRAFT" ? draftJsonSchema : undefined);
    });
    await audit("drafted");
    return soul;
  } catch (error) {
    await audit(signal.aborted ? "canceled" : toFailure(error).code);
    throw signal.aborted ? new WayfolkError("INTERRUPTED") : error;
  }
}
