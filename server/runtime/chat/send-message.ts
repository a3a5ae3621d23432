import type { Account } from "#contracts/account.ts";
import type { SendRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Clock, ConversationAnchor, Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireAnchor } from "./anchors.ts";
import { findMessage, type Place, under } from "./message-tree.ts";
import { spokenText, wasSpoken } from "./spoken-text.ts";
import { blankReply, type TurnReceipt, takeTurn } from "./take-turn.ts";
import { slotAt } from "./thread-slots.ts";
import { otherVersions } from "./versions.ts";

export function sendMessage(deps: RuntimeDeps, account: Account, request: SendRequest): Promise<TurnReceipt> {
  const { id, conversationId, text } = request;
  return takeTurn(deps, account, {
    kind: "send",
    workflowId: id,
    findAnchor: (tx) => requireAnchor(tx, account.id, conversationId),
    repeats: (tx, _, anchor) => wasSpoken(tx, account, anchor, id, text),
    async open(tx, anchor) {
      const parent = await findParent(tx, anchor, request.parentId);
      return sendUnder(tx, deps.clock, account, { id, anchor, parent, text });
    },
  });
}

interface Sending {
  id: string;
  anchor: ConversationAnchor;
  parent: Place | null;
  text: string;
}

/** Stores the user's message, and under it a reply with nothing in it yet. */
export async function sendUnder(tx: Transaction, clock: Clock, account: Account, sending: Sending) {
  const { id, anchor, parent } = sending;
  const place = { ...under(parent), id, conversationId: anchor.id, createdAt: clock.now() };
  const text = await spokenText(tx, account, anchor, sending.text, place);
  const reply = blankReply(clock, anchor, place, id);
  const { offTheRecord } = reply;
  const { count } = await tx.message.createMany({
    data: [
      { ...place, offTheRecord, speaker: "user", status: "complete", text, tokens: countTurnTokens(text) },
      reply,
    ],
    skipDuplicates: true,
  });
  if (count < 2) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
  return { replyId: reply.id, promptEnd: place, alsoChanged: [id] };
}

/**
 * A sender who has not seen the newest changes names a parent that has since been answered, edited or deleted.
 * Forking there would take those changes out of view, so the new message goes after them.
 */
async function findParent(
  tx: Transaction,
  { id: conversationId, leafId }: ConversationAnchor,
  parentId: string | null,
): Promise<Place | null> {
  if (!parentId || parentId === leafId) return findMessage(tx, leafId);
  const parent = await tx.message.findUnique({ where: { id: parentId, conversationId } });
  if (!parent) throw new WayfolkError("NOT_FOUND");
  const shownId = await slotAt(tx, parent);
  const versions = [parent, ...(await otherVersions(tx, parent))];
  const behind = parent.deletedAt || versions.some(({ id }) => id === shownId);
  return behind ? findMessage(tx, leafId) : parent;
}
