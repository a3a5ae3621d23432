import type { FinishReason } from "#contracts/conversation.ts";
import type { Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { touchAnchor } from "../chat/anchors.ts";
import type { RuntimeDeps } from "../deps.ts";
import { rememberMessage } from "../memory/remember-message.ts";
import { withoutFailing } from "../memory/without-failing.ts";
import { queuePush } from "../push/queue-push.ts";
import type { Acting } from "./acting.ts";
import type { Companionship } from "./situation.ts";

export interface Letter {
  id: string;
  text: string;
  finishReason: FinishReason;
}

/** Puts a message at the end of a conversation that no reply is being written in. The caller holds the lock. */
export async function deliverMessage(
  deps: RuntimeDeps,
  tx: Transaction,
  { situation, workflowId, recalled, window }: Acting,
  conversation: Companionship,
  { id, text, finishReason }: Letter,
): Promise<void> {
  const { now, account } = situation;
  const memoryIds = recalled.map((record) => record.id);
  await tx.$executeRaw`
    INSERT INTO messages (id, "conversationId", "parentId", depth, speaker, text, tokens, status, "finishReason",
      proactive, "workflowId", "memoryIds", "createdAt")
    VALUES (
      ${id}::uuid, ${conversation.id}::uuid, ${conversation.leafId}::uuid,
      coalesce((SELECT depth + 1 FROM messages WHERE id = ${conversation.leafId}::uuid), 0),
      'agent', ${text}, ${countTurnTokens(text)}, 'complete', ${finishReason},
      true, ${workflowId}::uuid, ${memoryIds}::uuid[], ${now}::timestamptz
    )`;
  const activity = { leafId: id, unread: { increment: 1 }, archivedAt: null, updatedAt: now };
  await touchAnchor(tx, deps.clock, conversation, activity, [id]);
  await queuePush(tx, deps.clock, { userId: account.id, messageId: id });
  if (account.memory !== "on") return;
  await withoutFailing(deps, tx, () => rememberMessage(deps, tx, id, { recalled, window, proposals: [] }));
}
