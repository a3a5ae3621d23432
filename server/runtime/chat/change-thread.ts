import type { ThreadPage } from "#contracts/conversation.ts";
import { type ConversationAnchor, inAccount, type MessageRow, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { refuseWhileWriting, touchAnchor } from "./anchors.ts";
import { readPageAround } from "./read-thread.ts";
import { readState } from "./views.ts";

/** A message that a request is about, once it is known to be the user's. */
export interface Target {
  message: MessageRow;
  anchor: ConversationAnchor;
}

export interface ThreadChange {
  /** Left out when the thread still ends where it did. */
  leafId?: string | null;
  /** The messages that clients should read again. */
  changedIds: string[];
}

export interface ChangeRequest<Found extends Target> {
  find(tx: Transaction): Promise<Found>;
  /** Whether this request has been carried out before. */
  isDone?(tx: Transaction, target: Found): Promise<boolean>;
  apply(tx: Transaction, target: Found): Promise<ThreadChange>;
}

// Any more reach the client through its stream.
const mostAnswered = 100;

/** Changes a thread while no reply is being written to it, and answers with the page around the change. */
export function changeThread<Found extends Target>(
  { db, clock }: RuntimeDeps,
  userId: string,
  request: ChangeRequest<Found>,
): Promise<ThreadPage> {
  return inAccount(db, userId, async (tx) => {
    const target = await request.find(tx);
    const { message, anchor } = target;
    let changedIds: string[] = [];
    if (!(await request.isDone?.(tx, target))) {
      await refuseWhileWriting(tx, anchor.id);
      const { leafId, ...change } = await request.apply(tx, target);
      changedIds = [...new Set([message.id, ...(leafId ? [leafId] : []), ...change.changedIds])];
      await touchAnchor(tx, clock, anchor, { leafId }, changedIds);
    }
    const page = await readPageAround(tx, message);
    const offPage = changedIds.slice(0, mostAnswered).filter((id) => !page.messages.some((m) => m.id === id));
    const { conversations, messages } = await readState(tx, userId, [anchor.id], offPage);
    return { conversations, messages: [...messages, ...page.messages], pageEndId: page.pageEndId };
  });
}
