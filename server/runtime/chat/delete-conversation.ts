import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { dayMs, fromNow, inAccount, Prisma } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { eraseDerived, eraseDerivedFrom } from "../life/sources.ts";
import { eraseConversationRecords, eraseMessageRecords } from "../memory/erase.ts";
import { eraseSummaries } from "../summaries/dormancy.ts";
import { touchAnchor } from "./anchors.ts";
import { idsOf } from "./message-tree.ts";
import { stopReply } from "./stop-reply.ts";
import { readState } from "./views.ts";

/** Takes a conversation out of sight at once. Its words are erased a day later. */
export async function deleteConversation(deps: RuntimeDeps, userId: string, id: string): Promise<ChatState> {
  const anchor = await deps.db.conversationAnchor.findUnique({ where: { id, userId, deletedAt: null } });
  if (anchor?.leafId) await stopReply(deps, userId, anchor.leafId);
  return setDeleted(deps, userId, id, true);
}

export function restoreConversation(deps: RuntimeDeps, userId: string, id: string): Promise<ChatState> {
  return setDeleted(deps, userId, id, false);
}

function setDeleted({ db, clock }: RuntimeDeps, userId: string, id: string, deleted: boolean) {
  return inAccount(db, userId, async (tx) => {
    const anchor = await tx.conversationAnchor.findUnique({ where: { id, userId } });
    if (!anchor) throw new WayfolkError("NOT_FOUND");
    await touchAnchor(tx, clock, anchor, { deletedAt: deleted ? (anchor.deletedAt ?? clock.now()) : null });
    return readState(tx, userId, [id], []);
  });
}

/** Erases for good what was deleted more than a day ago, and trial chats that have been left for as long. */
export async function eraseDeleted(deps: RuntimeDeps): Promise<void> {
  const { db, clock } = deps;
  const past = { lt: fromNow(clock, -dayMs) };
  const gone = { OR: [{ deletedAt: past }, { trial: true, updatedAt: past }] };
  for (const anchor of await db.conversationAnchor.findMany({
    where: gone,
    select: { id: true, userId: true },
  })) {
    await eraseConversationRecords(deps, anchor);
    await eraseDerivedFrom(db, anchor);
    await db.conversationAnchor.deleteMany({ where: { id: anchor.id, ...gone } });
  }
  const deletions = await db.deletion.findMany({
    where: { createdAt: past },
    select: { id: true, conversationId: true, conversation: { select: { userId: true } } },
  });
  const { DbNull } = Prisma;
  const words = { text: "", reasoning: "", tokens: 0, speakerName: null, source: null, failure: DbNull };
  for (const { id, conversationId, conversation } of deletions) {
    const messages = await db.message.findMany({ where: { deletionId: id }, select: { id: true } });
    await eraseMessageRecords(deps, conversation.userId, idsOf(messages));
    await inAccount(db, conversation.userId, async (tx) => {
      await eraseSummaries(tx, conversationId, id);
      await eraseDerived(tx, { messageIds: idsOf(messages), memoryIds: [] });
      // The rows stay, because other messages may hang under them.
      await tx.message.updateMany({ where: { deletionId: id }, data: { ...words, deletionId: null } });
      await tx.deletion.deleteMany({ where: { id } });
    });
  }
}
