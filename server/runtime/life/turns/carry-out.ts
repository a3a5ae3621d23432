// What a model's answer comes to. The caller holds the account's lock.
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { loreTraceOf, savePromptRecord } from "../../explanations/prompt-record.ts";
import { rememberMessage } from "../../memory/remember-message.ts";
import { withoutFailing } from "../../memory/without-failing.ts";
import { type Acting, noteInJournal } from "../acting.ts";
import { showHooksUnder } from "../chat-hooks.ts";
import { deliverMessage } from "../deliver-message.ts";
import { writeEntry } from "../journal.ts";
import { performActs } from "../perform-acts.ts";
import type { Situation } from "../situation.ts";
import { joinSources, noSources } from "../sources.ts";
import type { Answer } from "./ask-model.ts";
import { type Begun, remembers } from "./begin-turn.ts";
import type { LifePrompt } from "./life-prompt.ts";

type Answered = Answer & { prompt: LifePrompt };

function actingOn(situation: Situation, { workflowId }: Begun, { prompt, turn }: Answered): Acting {
  return { ...prompt, situation, track: "life", workflowId, why: turn?.why ?? "", replyId: null };
}

/** In a world life a hook has no message, and only occasions a turn. */
export async function deliverHook(
  deps: RuntimeDeps,
  tx: Transaction,
  situation: Situation,
  call: Begun,
  answer: Answered,
) {
  const { conversation, now } = situation;
  const { hook, late } = call;
  if (!hook || !conversation) return;
  const { id } = hook;
  const letter = {
    id,
    text: answer.text,
    finishReason: answer.outcome.finishReason ?? "stop",
    asked: !call.unasked,
  };
  await Promise.all([
    deliverMessage(deps, tx, actingOn(situation, call, answer), conversation, letter),
    keepPrompt(tx, conversation.id, call, answer.prompt),
    writeEntry(tx, now, hook.lifeId, {
      type: late ? "caughtUp" : "wrote",
      why: hook.reason,
      facts: { dueAt: hook.dueAt.toISOString() },
      messageId: id,
      conversationId: conversation.id,
      personaId: hook.personaId,
      sources: joinSources([hook, { ...noSources, messageIds: [id] }]),
    }),
  ]);
}

/** Does a life turn's acts, and remembers whatever message was written. Nothing else may be writing meanwhile. */
export async function carryOut(
  deps: RuntimeDeps,
  tx: Transaction,
  situation: Situation,
  call: Begun,
  answer: Answered,
) {
  const { account, conversation } = situation;
  const { turn, prompt } = answer;
  const acting = actingOn(situation, call, answer);
  if (turn && (await performActs(deps, tx, acting, turn.acts)) === 0)
    await noteInJournal(tx, acting, { type: "rested" });
  if (!conversation) return;
  if (acting.replyId) {
    await showHooksUnder(deps, tx, account.id, acting.replyId);
    await keepPrompt(tx, conversation.id, call, prompt);
  }
  const messageId = call.hook?.id ?? acting.replyId;
  if (!messageId || !remembers(call)) return;
  await withoutFailing(deps, tx, () => rememberMessage(deps, tx, messageId, { ...prompt, proposals: [] }));
}

function keepPrompt(
  tx: Transaction,
  conversationId: string,
  { workflowId, route }: Begun,
  prompt: LifePrompt,
) {
  const { name, model, contextTokens, prices } = route;
  return savePromptRecord(tx, { workflowId, conversationId }, prompt.pieces, {
    route: { name, model, contextTokens, prices },
    promptHash: prompt.hash,
    lore: prompt.lore.map(loreTraceOf),
    loreOverBudget: prompt.loreLeftOut.map(loreTraceOf),
  });
}
