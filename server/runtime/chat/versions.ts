// The versions of one edit are siblings that share whatever follows them. It hangs under the one last in view.
import type { MessageRow, Transaction } from "#platform";
import { noteForSummaries } from "../summaries/dormancy.ts";
import type { Target, ThreadChange } from "./change-thread.ts";
import { dropBareLinks, endOfBranch, idsOf } from "./message-tree.ts";
import { slotAt } from "./thread-slots.ts";

/** The one that was last in view comes first, then the newest. */
export function otherVersions(tx: Transaction, { id, conversationId, parentId, originId }: MessageRow) {
  const firstId = originId ?? id;
  return tx.message.findMany({
    where: { conversationId, parentId, id: { not: id }, OR: [{ id: firstId }, { originId: firstId }] },
    orderBy: [{ passedOver: "asc" }, { serial: "desc" }],
  });
}

/** Gives a living version the children, the pin and the place in the thread that the others had. */
export async function takeOver(tx: Transaction, { message, anchor }: Target): Promise<ThreadChange> {
  const { id, conversationId, depth } = message;
  const others = message.deletedAt ? [] : await otherVersions(tx, message);
  if (others.length === 0) return { changedIds: [] };
  const otherIds = idsOf(others);
  const versions = [message, ...others];
  const revision = { increment: 1 };
  const child = await tx.message.findFirst({ where: { conversationId, parentId: { in: otherIds } } });
  const holder = others.find((other) => other.id === child?.parentId);
  const children = await tx.message.updateManyAndReturn({
    where: { conversationId, parentId: { in: otherIds } },
    data: { parentId: id, revision },
    select: { id: true },
  });
  await tx.message.updateMany({
    where: { id: { in: otherIds } },
    data: { pinned: false, passedOver: true, revision },
  });
  await tx.message.updateMany({
    where: { id },
    data: {
      pinned: versions.some((version) => version.pinned),
      passedOver: versions.every((version) => version.passedOver),
      revision,
    },
  });
  await tx.threadSlot.updateMany({
    where: { conversationId, depth, messageId: { in: otherIds } },
    data: { messageId: id },
  });
  for (const other of others) if (other.deletedAt) await dropBareLinks(tx, other.id);
  if (holder) await noteForSummaries(tx, holder, message);
  return {
    leafId: anchor.leafId && otherIds.includes(anchor.leafId) ? id : undefined,
    changedIds: idsOf([...versions, ...children]),
  };
}

/** Makes the thread run through a message. Coming from another branch, it goes on to where this one was left. */
export async function bringIntoView(tx: Transaction, target: Target): Promise<ThreadChange> {
  const change = await takeOver(tx, target);
  if ((await slotAt(tx, target.message)) === target.message.id) return change;
  return { ...change, leafId: await endOfBranch(tx, target.message) };
}
