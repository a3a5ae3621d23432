import type { Account } from "#contracts/account.ts";
import type { SendRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { ConversationAnchor, Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireAnchor } from "./anchors.ts";
import { descendsFrom, type Place, under } from "./message-tree.ts";
import { blankReply, type TurnReceipt, takeTurn } from "./take-turn.ts";

export function sendMessage(deps: RuntimeDeps, account: Account, request: SendRequest): Promise<TurnReceipt> {
  const { id, conversationId, text } = request;
  const tokens = countTurnTokens(text);
  return takeTurn(deps, account, {
    kind: "send",
    workflowId: id,
    findAnchor: (tx) => requireAnchor(tx, account.id, conversationId),
    repeats: async (tx) => (await tx.message.findUnique({ where: { id } }))?.text === text,
    async open(tx, anchor) {
      const place = { ...under(await findParent(tx, anchor, request.parentId)), id, tokens };
      const reply = blankReply(deps.clock, conversationId, place, id);
      const { count } = await tx.message.createMany({
        data: [
          { ...place, conversationId, speaker: "user", status: "complete", text, createdAt: reply.createdAt },
          reply,
        ],
        skipDuplicates: true,
      });
      if (count < 2) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
      return { replyId: reply.id, promptEnd: place, alsoChanged: [id] };
    },
  });
}

/**
 * A sender who has not seen the newest messages names an older one as the parent. Forking there would take those
 * messages out of view, so the new one goes after them.
 */
async function findParent(
  tx: Transaction,
  { id: conversationId, leafId }: ConversationAnchor,
  parentId: string | null,
): Promise<Place | null> {
  const find = async (id: string) => {
    const message = await tx.message.findUnique({ where: { id, conversationId } });
    if (!message) throw new WayfolkError("NOT_FOUND");
    return message;
  };
  if (!parentId) return leafId ? find(leafId) : null;
  const parent = await find(parentId);
  const behind = leafId && leafId !== parentId && (await descendsFrom(tx, leafId, parent));
  return behind ? find(leafId) : parent;
}
