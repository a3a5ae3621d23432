import type { Message } from "#contracts/conversation.ts";
import type { Outcome } from "#contracts/frames.ts";
import { announce, type Clock, type Platform, Prisma, type Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { LiveReply } from "../generation/live-reply.ts";
import type { ReplyStore } from "../generation/turn-plan.ts";
import { touchAnchor } from "./anchors.ts";
import { keepPrompt } from "./keep-prompt.ts";

/** The workflow that writes a message, and whose message it is. */
export interface Writer {
  workflowId: string;
  userId: string;
  conversationId: string;
  messageId: string;
}

/** A message as a reader should see it while its reply is being written. */
export function withProgress(message: Message, { text, reasoning, restarts }: LiveReply): Message {
  return { ...message, text, reasoning, revision: message.revision + restarts };
}

export function replyStore({ db, clock }: Platform, writer: Writer, message: Message): ReplyStore {
  // Naming the workflow shuts out a writer whose message has since been taken over by Retry or Continue.
  const own = { id: message.id, workflowId: writer.workflowId };
  let saved = message;
  return {
    message,
    async saveProgress(reply) {
      const current = withProgress(message, reply);
      const { text, reasoning, revision } = current;
      if (text === saved.text && reasoning === saved.reasoning) return;
      await db.message.updateMany({
        where: { ...own, status: "streaming" },
        data: { text, reasoning, revision },
      });
      saved = current;
    },
    savePrompt: (tx, route, prompt) => keepPrompt(tx, clock, writer.workflowId, message, route, prompt),
    saveOutcome: (tx, { text, reasoning }, outcome, presentation) =>
      endMessage(tx, clock, writer, outcome, { text, reasoning, presentation: presentation ?? undefined }),
    async saveStatus(tx, presentation) {
      await tx.message.updateMany({ where: own, data: { presentation, revision: { increment: 1 } } });
      await announce(tx, clock, writer.userId, [{ subject: "message", subjectId: message.id }]);
    },
  };
}

export async function endMessage(
  tx: Transaction,
  clock: Clock,
  { workflowId, userId, conversationId, messageId }: Writer,
  { status, finishReason, failure }: Outcome,
  content: Pick<Prisma.MessageUpdateManyMutationInput, "reasoning" | "presentation"> & { text: string },
): Promise<void> {
  await tx.message.updateMany({
    where: { id: messageId, workflowId },
    data: {
      ...content,
      status,
      finishReason,
      failure: failure ?? Prisma.DbNull,
      tokens: countTurnTokens(content.text),
      // Past the one restart that a reader may have seen before it was saved.
      revision: { increment: 2 },
    },
  });
  const activity = { unread: status === "stopped" ? 0 : 1, updatedAt: clock.now() };
  await touchAnchor(tx, clock, { id: conversationId, userId }, activity, [messageId]);
}
