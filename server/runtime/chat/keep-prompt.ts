import type { Message } from "#contracts/conversation.ts";
import type { Clock, Transaction } from "#platform";
import { loreTraceOf, savePromptRecord } from "../explanations/prompt-record.ts";
import type { TurnPrompt } from "../generation/prepare-prompts.ts";
import type { Route } from "../models/model-call.ts";
import { summaryTarget } from "../summaries/summary-target.ts";

/** Stores what outlasts a reply's prompt: its record, what it carries to the next turn, and any summary now due. */
export async function keepPrompt(
  tx: Transaction,
  clock: Clock,
  workflowId: string,
  { id, conversationId, text }: Message,
  { name, model, contextTokens, prices }: Route,
  turn: TurnPrompt,
): Promise<void> {
  await savePromptRecord(tx, { workflowId, conversationId }, turn.pieces, {
    route: { name, model, contextTokens, prices },
    promptHash: turn.hash,
    continued: text ? turn.window.at(-1) : undefined,
    lore: turn.lore.map(loreTraceOf),
    loreOverBudget: turn.loreOverBudget.map(loreTraceOf),
  });
  await tx.message.updateMany({
    where: { id, workflowId },
    data: { carry: { ...turn.carry }, memoryIds: turn.recalled.map((record) => record.id) },
  });
  const summaryThrough = summaryTarget(turn.history, turn);
  if (summaryThrough === undefined) return;
  await tx.conversationAnchor.updateMany({
    where: { id: conversationId },
    data: { summaryThrough, summaryTokens: turn.summaryTokens, summaryDueAt: clock.now() },
  });
}
