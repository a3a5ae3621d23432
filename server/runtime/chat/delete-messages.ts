import type { DeleteRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { MessageRow, Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { noteForSummaries } from "../summaries/dormancy.ts";
import { requireLivingMessage, requireMessage } from "./anchors.ts";
import { changeThread, type Target, type ThreadChange } from "./change-thread.ts";
import { dropBareLinks, idsOf, restoreLinks } from "./message-tree.ts";
import { lastLivingSlot, slotAt } from "./thread-slots.ts";
import { bringIntoView, otherVersions, takeOver } from "./versions.ts";

interface Stamp {
  deletionId: string;
  deletedAt: Date;
}

const scopes = { message: deleteMessage, version: deleteVersion, onward: deleteOnward };

/** Deletes at once, and keeps the words for a day so that it can be undone. `count` says how many messages went. */
export async function deleteMessages(
  deps: RuntimeDeps,
  userId: string,
  { id, messageId, scope }: DeleteRequest,
) {
  const page = await changeThread(deps, userId, {
    find: (tx) => requireMessage(tx, userId, messageId),
    async isDone(tx) {
      const earlier = await tx.deletion.findUnique({ where: { id } });
      if (earlier && earlier.messageId !== messageId) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
      return earlier !== null;
    },
    async apply(tx) {
      const target = await requireLivingMessage(tx, userId, messageId);
      const { message, anchor } = target;
      const leafBeforeId = (await slotAt(tx, message)) === messageId ? anchor.leafId : null;
      const createdAt = deps.clock.now();
      await noteForSummaries(tx, message, { ...message, deletedAt: createdAt });
      const change = await scopes[scope](tx, target, { deletionId: id, deletedAt: createdAt });
      const leafId = change.leafId ?? (await lastLivingSlot(tx, anchor.id));
      await tx.deletion.createMany({
        data: [{ id, conversationId: anchor.id, messageId, leafBeforeId, leafAfterId: leafId, createdAt }],
      });
      return { ...change, leafId };
    },
  });
  return { ...page, count: await deps.db.message.count({ where: { deletionId: id } }) };
}

/** Brings back what one deletion took, and the thread as it was unless it has moved on since. */
export function undoDeletion(deps: RuntimeDeps, userId: string, deletionId: string) {
  return changeThread(deps, userId, {
    async find(tx) {
      const deletion = await tx.deletion.findUnique({ where: { id: deletionId } });
      if (!deletion) throw new WayfolkError("NOT_FOUND");
      return { ...(await requireMessage(tx, userId, deletion.messageId)), deletion };
    },
    isDone: async (_, { message }) => message.deletionId !== deletionId,
    async apply(tx, { message, anchor, deletion: { leafBeforeId, leafAfterId } }) {
      const restored = await tx.message.updateManyAndReturn({
        where: { deletionId },
        data: { deletedAt: null, deletionId: null, vanished: false, revision: { increment: 1 } },
        select: { id: true },
      });
      const changedIds = [...(await restoreLinks(tx, idsOf(restored))), ...idsOf(restored)];
      await noteForSummaries(tx, message, { ...message, deletedAt: null });
      if (!leafBeforeId || anchor.leafId !== leafAfterId) return { changedIds };
      const handedBack = await takeOver(tx, { anchor, message: { ...message, deletedAt: null } });
      return { leafId: leafBeforeId, changedIds: [...handedBack.changedIds, ...changedIds] };
    },
  });
}

async function deleteMessage(tx: Transaction, { message }: Target, stamp: Stamp): Promise<ThreadChange> {
  await tx.message.updateMany({ where: { id: message.id }, data: { ...stamp, revision: { increment: 1 } } });
  return { changedIds: await dropBareLinks(tx, message.id) };
}

/** An edit hands what followed it to another of its versions. A swipe takes it along, and its neighbour shows. */
async function deleteVersion(tx: Transaction, target: Target, stamp: Stamp): Promise<ThreadChange> {
  const { message, anchor } = target;
  const heir = (await otherVersions(tx, message)).find((version) => !version.deletedAt);
  const siblings = await readSiblings(tx, message);
  const place = siblings.findIndex(({ id }) => id === message.id);
  const neighbourId = (siblings[place - 1] ?? siblings[place + 1])?.id;
  let change: ThreadChange = { changedIds: [] };
  if (heir) change = await takeOver(tx, { anchor, message: heir });
  const deletedIds = await deleteBranches(tx, message, [message.id], stamp);
  if (neighbourId && (await slotAt(tx, message)) === message.id) {
    const neighbour = await tx.message.findUniqueOrThrow({ where: { id: neighbourId } });
    change = await bringIntoView(tx, { anchor, message: neighbour });
  }
  return { ...change, changedIds: [...change.changedIds, ...deletedIds] };
}

async function deleteOnward(tx: Transaction, { message }: Target, stamp: Stamp): Promise<ThreadChange> {
  return { changedIds: await deleteBranches(tx, message, idsOf(await readSiblings(tx, message)), stamp) };
}

function readSiblings(tx: Transaction, { conversationId, parentId }: MessageRow) {
  return tx.message.findMany({
    where: { conversationId, parentId, vanished: false },
    orderBy: { serial: "asc" },
    select: { id: true },
  });
}

/** Deletes some of a message's siblings with everything under them. What was deleted before keeps its own Undo. */
async function deleteBranches(
  tx: Transaction,
  { conversationId, parentId }: MessageRow,
  siblingIds: string[],
  { deletionId, deletedAt }: Stamp,
): Promise<string[]> {
  const deleted = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE branches AS (
      SELECT unnest(${siblingIds}::uuid[]) AS id
      UNION ALL
      SELECT child.id FROM branches, LATERAL (
        SELECT id FROM messages
        WHERE "conversationId" = ${conversationId}::uuid AND "parentId" = branches.id AND NOT vanished OFFSET 0
      ) child
    )
    UPDATE messages SET vanished = true, revision = revision + 1,
      "deletionId" = CASE WHEN "deletedAt" IS NULL THEN ${deletionId}::uuid ELSE "deletionId" END,
      "deletedAt" = coalesce("deletedAt", ${deletedAt}::timestamptz)
    WHERE id = ANY(ARRAY(SELECT id FROM branches)) RETURNING id`;
  return [...(parentId ? await dropBareLinks(tx, parentId) : []), ...idsOf(deleted)];
}
