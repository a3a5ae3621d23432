import type { Account } from "#contracts/account.ts";
import type { DraftRequest } from "#contracts/agent-requests.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Soul } from "#contracts/soul.ts";
import type { RuntimeDeps } from "../deps.ts";
import { askDraft, languageNames } from "./ask-draft.ts";
import { draftFields, draftJsonSchema, readDraft } from "./read-draft.ts";

const instructionsIn = (locale: Locale) =>
  [
    "You create characters for conversation and story. From the user's idea, invent one specific, vivid character.",
    `Write in the language of the idea, or if that is unclear in ${languageNames[locale]}.`,
    "Answer with one JSON object and nothing else. It has these fields:",
    ...Object.entries(draftFields).map(([field, { asks }]) => `"${field}": ${asks}`),
  ].join("\n");

/** Has the account's model write a Soul from an idea. It is only a proposal: nothing is saved. */
export function draftSoul(
  deps: RuntimeDeps,
  account: Account,
  { idea, locale }: DraftRequest,
  signal: AbortSignal,
): Promise<Soul> {
  const prompt = { system: instructionsIn(locale), turns: [{ speaker: "user" as const, text: idea }] };
  const order = { auditType: "soul.drafted", prompt, jsonSchema: draftJsonSchema, read: readDraft };
  return askDraft(deps, account, order, signal);
}
