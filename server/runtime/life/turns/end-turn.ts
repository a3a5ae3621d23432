import type { Usage } from "#contracts/frames.ts";
import type { Transaction } from "#platform";
import { promptVersion } from "../../brain/prompt/assemble-prompt.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { costOf } from "../../spending/cost.ts";
import { spend } from "../../spending/ledger.ts";
import { endWorkflow } from "../../workflows/workflows.ts";
import { readBy } from "../acting.ts";
import { mostCounted } from "../budget.ts";
import { announceLife } from "../journal.ts";
import type { Situation } from "../situation.ts";
import { allStand, joinSources } from "../sources.ts";
import { quietNow } from "../verdicts.ts";
import type { Answer } from "./ask-model.ts";
import type { Begun } from "./begin-turn.ts";
import { carryOut, deliverHook } from "./carry-out.ts";
import type { LifeChanges, Look, Waking } from "./waking.ts";

// One odd count must not keep every later reservation high.
const ratioDecay = 0.9;
const mostRatio = 8;
const mostReplyScale = 9;

/** One transaction settles the reservation, ends the workflow and does all that the answer asks, or none of it. */
export async function endTurn(
  deps: RuntimeDeps,
  tx: Transaction,
  waking: Waking,
  call: Begun,
  answer: Answer,
) {
  const { workflowId, charge, route } = call;
  const { outcome, prompt } = answer;
  const [look, stands] = await Promise.all([
    waking.look(tx),
    prompt && allStand(deps, tx, joinSources(readBy(prompt))),
  ]);
  const usage = billOf(call, answer);
  const owed = usage.inputTokens + usage.outputTokens - call.tokens;
  const settle = () => spend(tx, charge, owed, costOf(usage, route.prices) ?? 0);
  // A sweep may have given it up for lost, after which another worker may have taken over.
  if (!(await isRunning(tx, look, workflowId))) return settle();

  const applies = look && prompt && stands && outcome.status === "complete" && mayApply(look, call);
  const status = outcome.status === "complete" && !applies ? "stopped" : outcome.status;
  const workflow = { id: workflowId, userId: charge.userId, track: "life" } as const;
  const close = () =>
    Promise.all([
      settle(),
      endWorkflow(tx, deps, workflow, { ...outcome, status }, referencesOf(call, answer)),
      look && announceLife(tx, deps.clock, look.situation.life),
    ]);
  const changes = look ? changesOf(look.situation, answer) : {};
  if (!applies) {
    await close();
    if (status === "failed" && outcome.failure)
      await look?.fail(tx, changes, outcome.failure, answer.retryAfterMs);
    else await look?.putBack(tx);
    return;
  }

  const { now } = look.situation;
  const done = {
    ...changes,
    turnAt: call.unasked ? now : undefined,
    caughtUpAt: call.late ? now : undefined,
  };
  const situation = settled(look.situation, call, owed);
  await Promise.all([
    close(),
    look.finish(tx, done),
    deliverHook(deps, tx, situation, call, { ...answer, prompt }),
  ]);
  await carryOut(deps, tx, situation, call, { ...answer, prompt });
}

async function isRunning(tx: Transaction, look: Look | null, id: string): Promise<boolean> {
  if (look) return look.situation.busy && look.situation.life.workflowId === id;
  return (await tx.workflow.count({ where: { id, leaseUntil: { not: null } } })) > 0;
}

/** Where the provider has not said what a call took, it took the most that it could. */
function billOf({ situation }: Begun, { outcome, billed, prompt }: Answer): Usage {
  if (outcome.usage) return outcome.usage;
  if (!billed || !prompt) return { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  const inputTokens = mostCounted(prompt.promptTokens, situation.life.tokenRatio);
  return { inputTokens, outputTokens: prompt.replyTokens, cachedTokens: 0 };
}

function changesOf(
  { life }: Situation,
  { outcome: { usage, status, finishReason }, prompt }: Answer,
): LifeChanges {
  const counted = usage && prompt ? Math.min(mostRatio, usage.inputTokens / prompt.promptTokens) : undefined;
  // It used all its room before it had said anything, as a model that reasons first will.
  const cramped = status === "failed" && finishReason === "length" && life.replyScale < mostReplyScale;
  const roomy = life.replyScale > 1 && usage && prompt && usage.outputTokens < prompt.replyTokens / 9;
  return {
    tokenRatio: counted && Math.max(life.tokenRatio * ratioDecay, counted),
    replyScale: cramped ? life.replyScale * 3 : roomy ? life.replyScale / 3 : undefined,
  };
}

function settled(situation: Situation, { charge }: Begun, owed: number): Situation {
  const { life, user } = situation.spent;
  return charge.day === situation.today.date
    ? { ...situation, spent: { life: life + owed, user: user + owed } }
    : situation;
}

/** Much can happen while a model thinks. */
function mayApply({ situation, stillWanted }: Look, call: Begun): boolean {
  const { cadence, paused, chatting, conversation } = situation;
  const moved = conversation?.id !== call.situation.conversation?.id;
  const answered = situation.life.heardAt?.getTime() !== call.situation.life.heardAt?.getTime();
  const held = paused || chatting || (call.unasked && (answered || quietNow(situation)));
  return stillWanted && cadence !== "off" && !moved && !held;
}

/** What a prompt was made from, with no copy of anyone's words. */
function referencesOf({ route: { id, provider, model, sidecarMode } }: Begun, { prompt }: Answer) {
  return {
    route: { id, provider, model, sidecarMode },
    prompt: prompt && {
      version: promptVersion,
      hash: prompt.hash,
      soulVersion: prompt.soulVersion,
      history: { fromDepth: prompt.window[0]?.depth ?? 0, messages: prompt.window.length },
      memoryIds: prompt.recalled.map((record) => record.id),
      noteIds: prompt.notes.map((note) => note.id),
    },
  };
}
