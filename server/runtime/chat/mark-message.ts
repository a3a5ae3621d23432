import type { MarkRequest } from "#contracts/chat-requests.ts";
import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { noteForSummaries } from "../summaries/dormancy.ts";
import { requireAnchor, requireLivingMessage } from "./anchors.ts";
import { changeThread } from "./change-thread.ts";
import { readState } from "./views.ts";

/** Hides a message from the model or pins it, or takes either back. */
export function markMessage(deps: RuntimeDeps, userId: string, { messageId, hidden, pinned }: MarkRequest) {
  return changeThread(deps, userId, {
    find: (tx) => requireLivingMessage(tx, userId, messageId),
    async apply(tx, { message, anchor }) {
      if (pinned && !message.pinned && (await pinnedIds(tx, anchor.id)).length >= limits.pinnedMessages) {
        throw new WayfolkError("TOO_MANY_PINS");
      }
      if (message.withheld && hidden === false)
        throw new WayfolkError("FORBIDDEN", because("messageWithheld"));
      await noteForSummaries(tx, message, { ...message, hidden: hidden ?? message.hidden });
      await tx.message.updateMany({
        where: { id: messageId },
        data: { hidden, pinned, revision: { increment: 1 } },
      });
      return { changedIds: [] };
    },
  });
}

export async function readPins(
  { db }: RuntimeDeps,
  userId: string,
  conversationId: string,
): Promise<ChatState> {
  await requireAnchor(db, userId, conversationId);
  return readState(db, userId, [], await pinnedIds(db, conversationId));
}

async function pinnedIds(tx: Transaction, conversationId: string): Promise<string[]> {
  const pins = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM messages WHERE "conversationId" = ${conversationId}::uuid AND pinned AND "deletedAt" IS NULL`;
  return pins.map((pin) => pin.id);
}
