import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import { type Clock, type ConversationAnchor, inAccount, type Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { startGeneration } from "../generation/start-generation.ts";
import { noteUserSpoke } from "../life/lives.ts";
import type { Rewrite } from "../life/rewrite.ts";
import { acceptWorkflow } from "../workflows/workflows.ts";
import { refuseWhileWriting, touchAnchor } from "./anchors.ts";
import { type Place, under } from "./message-tree.ts";
import { readHistory } from "./read-history.ts";
import { replyStore } from "./reply-store.ts";
import { readState } from "./views.ts";

/** What one kind of request did to the tree. */
interface Opening {
  replyId: string;
  /** The last message that the model reads, or null when the agent speaks first. */
  promptEnd: Place | null;
  /** Any other message that clients should read again. */
  alsoChanged: string[];
  rewrite?: Rewrite;
}

export interface TurnRequest {
  kind: "send" | "reply" | "retry" | "continue";
  workflowId: string;
  findAnchor(tx: Transaction): Promise<ConversationAnchor>;
  /** Whether the earlier request with this id, in this conversation, asked for the same thing. */
  repeats(tx: Transaction, earlierReplyId: string, anchor: ConversationAnchor): Promise<boolean>;
  open(tx: Transaction, anchor: ConversationAnchor): Promise<Opening>;
}

export type TurnReceipt = ChatState & { replyId: string };

/** Stores a request and its workflow in one transaction, then starts the reply. A repeat starts nothing. */
export async function takeTurn(
  deps: RuntimeDeps,
  account: Account,
  request: TurnRequest,
): Promise<TurnReceipt> {
  const { db, clock } = deps;
  const { workflowId } = request;
  const userId = account.id;
  const { receipt, fresh } = await inAccount(db, userId, async (tx) => {
    const anchor = await request.findAnchor(tx);
    const receiptFor = async (replyId: string, otherIds: string[]) => ({
      ...(await readState(tx, userId, [anchor.id], [...otherIds, replyId])),
      replyId,
    });

    const earlier = await tx.workflow.findUnique({ where: { id: workflowId } });
    if (earlier) {
      const replyId = earlier.conversationId === anchor.id && earlier.messageId;
      if (!replyId || !(await request.repeats(tx, replyId, anchor)))
        throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
      return { receipt: await receiptFor(replyId, [workflowId]) };
    }

    await refuseWhileWriting(tx, anchor.id);
    const { replyId, promptEnd, alsoChanged, rewrite } = await request.open(tx, anchor);
    const subject = { userId, conversationId: anchor.id, messageId: replyId };
    await acceptWorkflow(tx, deps, { ...subject, id: workflowId, agentId: anchor.agentId }, request.kind);
    const activity = { leafId: replyId, unread: 0, archivedAt: null, updatedAt: clock.now() };
    await touchAnchor(tx, clock, anchor, activity, [...alsoChanged, replyId]);
    await noteUserSpoke(tx, clock.now(), anchor);
    const agent = await tx.agentSnapshot.findUniqueOrThrow({ where: { id: anchor.agentId } });
    return {
      receipt: await receiptFor(replyId, alsoChanged),
      fresh: { agent, anchor, promptEnd, rewrite, writer: { ...subject, workflowId } },
    };
  });

  const reply = receipt.messages.find((message) => message.id === receipt.replyId);
  if (fresh && reply) {
    const { agent, anchor, promptEnd, rewrite, writer } = fresh;
    startGeneration(deps, {
      workflowId,
      account,
      agent,
      locale: anchor.locale as Locale,
      conversation: anchor,
      rewrite,
      readHistory: (budgetTokens) => readHistory(deps, anchor.id, promptEnd, reply.id, budgetTokens),
      store: replyStore(deps, writer, reply),
    });
  }
  return receipt;
}

/** A reply with nothing in it yet. */
export function blankReply(
  clock: Clock,
  anchor: ConversationAnchor,
  parent: Place | null,
  workflowId: string,
) {
  return {
    ...under(parent),
    id: newId(),
    conversationId: anchor.id,
    offTheRecord: anchor.kind === "offTheRecord",
    workflowId,
    speaker: "agent",
    status: "streaming",
    text: "",
    tokens: 0,
    createdAt: clock.now(),
  } satisfies Prisma.MessageCreateManyInput;
}
