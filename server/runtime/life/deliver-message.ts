import type { FinishReason } from "#contracts/conversation.ts";
import type { Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { appendMessage } from "../chat/append-message.ts";
import type { RuntimeDeps } from "../deps.ts";
import { queuePush } from "../push/queue-push.ts";
import type { Acting } from "./acting.ts";
import { quietNext } from "./quiet-hours.ts";
import type { Companionship } from "./situation.ts";

export interface Letter {
  id: string;
  text: string;
  finishReason: FinishReason;
  /** Whether its user asked for it at this time. */
  asked?: boolean;
}

/** Puts a message at the end of a conversation that no reply is being written in. The caller holds the lock. */
export async function deliverMessage(
  deps: RuntimeDeps,
  tx: Transaction,
  { situation, workflowId, recalled }: Acting,
  conversation: Companionship,
  { id, text, finishReason, asked }: Letter,
): Promise<void> {
  const { now, account, preferences, zone } = situation;
  const memoryIds = recalled.map((record) => record.id);
  const { id: conversationId, leafId: parentId, nextDepth: depth } = conversation;
  const place = { id, conversationId, parentId, depth, workflowId, createdAt: now };
  const words = {
    speaker: "agent",
    text,
    tokens: countTurnTokens(text),
    status: "complete",
    finishReason,
  } as const;
  await appendMessage(tx, deps.clock, account.id, { ...place, ...words, memoryIds, proactive: true });
  // A phone that is offline now must not ring in the night.
  const notAfter = asked ? null : quietNext(preferences, now, zone);
  await queuePush(tx, deps.clock, { userId: account.id, messageId: id, notAfter });
}
