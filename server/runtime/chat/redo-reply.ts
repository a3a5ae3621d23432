import type { Account } from "#contracts/account.ts";
import type { NextReplyRequest, ReplyRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { findRewrite } from "../life/rewrite.ts";
import { noteForSummaries } from "../summaries/dormancy.ts";
import { requireAnchor, requireLivingMessage, requireMessage } from "./anchors.ts";
import type { Target } from "./change-thread.ts";
import { findMessage } from "./message-tree.ts";
import { blankReply, type TurnReceipt, takeTurn } from "./take-turn.ts";

/** Asks for a reply where there is none: after the user's message, or in a thread with nothing in it. */
export function requestReply(deps: RuntimeDeps, account: Account, { id, conversationId }: NextReplyRequest) {
  return takeTurn(deps, account, {
    kind: "reply",
    workflowId: id,
    findAnchor: (tx) => requireAnchor(tx, account.id, conversationId),
    repeats: async (tx) => (await findMessage(tx, id)) === null,
    async open(tx, anchor) {
      const promptEnd = await findMessage(tx, anchor.leafId);
      if (promptEnd?.speaker === "agent") throw new WayfolkError("BAD_INPUT", because("agentSpokeLast"));
      const reply = blankReply(deps.clock, anchor, promptEnd, id);
      await tx.message.createMany({ data: [reply] });
      return { replyId: reply.id, promptEnd, alsoChanged: [] };
    },
  });
}

/** Answers the same message again. What the first attempt wrote stays, as a sibling. */
export function retryReply(
  deps: RuntimeDeps,
  account: Account,
  { id, messageId }: ReplyRequest,
): Promise<TurnReceipt> {
  return takeTurn(deps, account, {
    kind: "retry",
    workflowId: id,
    findAnchor: async (tx) => (await requireMessage(tx, account.id, messageId)).anchor,
    async repeats(tx, earlierReplyId) {
      const parentOf = async (id: string) => (await tx.message.findUnique({ where: { id } }))?.parentId;
      const parentId = await parentOf(messageId);
      // A send's id is also that of its message.
      return parentId !== id && parentId === (await parentOf(earlierReplyId));
    },
    async open(tx, anchor) {
      const { message } = await requireLivingMessage(tx, account.id, messageId);
      if (message.speaker !== "agent") throw new WayfolkError("BAD_INPUT", because("notAReply"));
      const promptEnd = await findMessage(tx, message.parentId);
      const rewrite = await findRewrite(deps, tx, message);
      // An attempt that wrote nothing is not worth swiping back to.
      if (!message.text && !message.reasoning && anchor.leafId === messageId) {
        return { replyId: await reopen(tx, { anchor, message }, id), promptEnd, alsoChanged: [], rewrite };
      }
      const reply = { ...blankReply(deps.clock, anchor, promptEnd, id), proactive: message.proactive };
      await tx.message.createMany({ data: [reply] });
      return { replyId: reply.id, promptEnd, alsoChanged: [messageId], rewrite };
    },
  });
}

/** Lets the agent go on with its last message, after the text that is already there. */
export function continueReply(deps: RuntimeDeps, account: Account, { id, messageId }: ReplyRequest) {
  return takeTurn(deps, account, {
    kind: "continue",
    workflowId: id,
    findAnchor: async (tx) => (await requireMessage(tx, account.id, messageId)).anchor,
    repeats: async (_, earlierReplyId) => earlierReplyId === messageId,
    async open(tx, anchor) {
      const message = await tx.message.findUniqueOrThrow({ where: { id: messageId } });
      if (message.speaker !== "agent" || anchor.leafId !== messageId) {
        throw new WayfolkError("BAD_INPUT", because("notLastReply"));
      }
      return { replyId: await reopen(tx, { anchor, message }, id), promptEnd: message, alsoChanged: [] };
    },
  });
}

async function reopen(tx: Transaction, { anchor, message }: Target, workflowId: string): Promise<string> {
  const { id } = message;
  await noteForSummaries(tx, message, { ...message, text: "" });
  await tx.message.updateMany({
    where: { id },
    data: {
      status: "streaming",
      finishReason: null,
      failure: Prisma.DbNull,
      workflowId,
      offTheRecord: anchor.kind === "offTheRecord" || undefined,
      revision: { increment: 1 },
    },
  });
  return id;
}
