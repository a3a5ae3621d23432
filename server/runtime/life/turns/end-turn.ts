import type { Outcome } from "#contracts/frames.ts";
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { loreTraceOf, savePromptRecord } from "../../explanations/prompt-record.ts";
import { costOf } from "../../spending/cost.ts";
import { spend } from "../../spending/ledger.ts";
import { endWorkflow } from "../../workflows/workflows.ts";
import { type Acting, noteInJournal, readBy } from "../acting.ts";
import { showHooksUnder } from "../chat-hooks.ts";
import { announceLife } from "../journal.ts";
import { performActs } from "../perform-acts.ts";
import { allStand, joinSources } from "../sources.ts";
import { quietNow } from "../verdicts.ts";
import type { Answer } from "./ask-model.ts";
import type { Begun } from "./begin-turn.ts";
import type { LifeChanges, Look, Waking } from "./waking.ts";

// One odd count must not keep every later reservation high.
const ratioDecay = 0.9;

/** One transaction settles the reservation, ends the workflow and does all that the answer asks, or none of it. */
export async function endTurn(
  deps: RuntimeDeps,
  tx: Transaction,
  waking: Waking,
  call: Begun,
  answer: Answer,
) {
  const { workflowId, charge, prompt } = call;
  await settle(tx, call, answer);
  const look = await waking.look(tx);
  const workflow = { id: workflowId, userId: charge.userId, track: "life" } as const;
  const lost = look
    ? !look.situation.busy || look.situation.life.workflowId !== workflowId
    : (await tx.workflow.count({ where: { id: workflowId, leaseUntil: { not: null } } })) === 0;
  // Given up for lost by a sweep, after which another worker may have taken it over.
  if (lost) return;
  const { status, failure, usage } = answer.outcome;
  const applies = look && status === "complete" && (await mayApply(deps, tx, look, call));
  const outcome: Outcome =
    status === "complete" && !applies ? { ...answer.outcome, status: "stopped" } : answer.outcome;
  await endWorkflow(tx, deps, workflow, outcome);
  if (!look) return;

  const { life, now } = look.situation;
  let changes: LifeChanges = {};
  if (applies)
    changes = { ...(await apply(deps, tx, look, call, answer)), turnAt: call.unasked ? now : undefined };
  else if (status === "failed" && failure) changes = await look.fail(tx, failure, answer.retryAfterMs);
  else await look.putBack(tx);
  const tokenRatio = Math.max(life.tokenRatio * ratioDecay, (usage?.inputTokens ?? 0) / prompt.promptTokens);
  await tx.life.updateMany({
    where: { id: life.id },
    data: { ...changes, tokenRatio: usage ? tokenRatio : undefined },
  });
  await announceLife(tx, deps.clock, life);
}

/** Where the provider has not said what a call took, it took all that was reserved. */
function settle(tx: Transaction, { charge, tokens, route, prompt }: Begun, { outcome, billed }: Answer) {
  const whole = {
    inputTokens: tokens - prompt.replyTokens,
    outputTokens: prompt.replyTokens,
    cachedTokens: 0,
  };
  const usage = outcome.usage ?? (billed ? whole : null);
  const used = usage ? usage.inputTokens + usage.outputTokens : 0;
  return spend(tx, charge, used - tokens, (usage && costOf(usage, route.prices)) ?? 0);
}

/** Much can happen while a model thinks. */
async function mayApply(deps: RuntimeDeps, tx: Transaction, look: Look, call: Begun): Promise<boolean> {
  const { situation, stillWanted } = look;
  const { cadence, paused, chatting, conversation } = situation;
  const moved = conversation?.id !== call.situation.conversation?.id;
  const held = paused || chatting || (call.unasked && quietNow(situation));
  if (!stillWanted || cadence === "off" || moved || held) return false;
  return allStand(deps, tx, joinSources(readBy(call.prompt)));
}

async function apply(deps: RuntimeDeps, tx: Transaction, look: Look, call: Begun, answer: Answer) {
  const { workflowId, prompt, route, due } = call;
  const { situation } = look;
  const { turn } = answer;
  const acting: Acting = {
    ...prompt,
    situation,
    track: "life",
    workflowId,
    why: turn?.why ?? "",
    replyId: null,
  };
  const changes = await look.finish(tx, acting, answer, due?.late ?? false);
  if (turn && (await performActs(deps, tx, acting, turn.acts)) === 0)
    await noteInJournal(tx, acting, { type: "rested" });
  if (acting.replyId) await showHooksUnder(deps, tx, situation.account.id, acting.replyId);
  if (situation.conversation && (!turn || acting.replyId)) {
    const { name, model, contextTokens, prices } = route;
    await savePromptRecord(tx, { workflowId, conversationId: situation.conversation.id }, prompt.pieces, {
      route: { name, model, contextTokens, prices },
      promptHash: prompt.hash,
      lore: prompt.lore.map(loreTraceOf),
      loreOverBudget: prompt.loreLeftOut.map(loreTraceOf),
    });
  }
  return changes;
}
