import type { ThreadRequest } from "#contracts/chat-requests.ts";
import type { Message, ThreadPage } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { slotAt } from "./thread-slots.ts";
import { selectConversations, selectMessages } from "./views.ts";

const pageSize = 40;

/** A page of the branch in view. A message on another branch comes alone. */
export async function readThread(
  { db }: RuntimeDeps,
  userId: string,
  { conversationId, lastId, aroundId }: ThreadRequest,
): Promise<ThreadPage> {
  const conversations = await selectConversations(
    db,
    userId,
    Prisma.sql`AND c.id = ${conversationId}::uuid AND c."deletedAt" IS NULL`,
  );
  if (conversations.length === 0) throw new WayfolkError("NOT_FOUND");
  const id = aroundId ?? lastId;
  if (!id) return { conversations, ...(await readPage(db, conversationId, null)) };
  const message = await db.message.findUnique({ where: { id, conversationId } });
  if (!message) throw new WayfolkError("NOT_FOUND");
  if ((await slotAt(db, message)) !== id) {
    const messages = await selectMessages(db, Prisma.sql`FROM messages m WHERE m.id = ${id}::uuid`);
    return { conversations, messages, pageEndId: null };
  }
  const page = aroundId ? readPageAround(db, message) : readPage(db, conversationId, message.depth);
  return { conversations, ...(await page) };
}

export function readPageAround(tx: Transaction, place: { conversationId: string; depth: number }) {
  return readPage(tx, place.conversationId, place.depth + pageSize / 2);
}

async function readPage(
  tx: Transaction,
  conversationId: string,
  lastDepth: number | null,
): Promise<{ messages: Message[]; pageEndId: string | null }> {
  const within = lastDepth === null ? Prisma.empty : Prisma.sql`AND depth <= ${lastDepth}`;
  const messages = await selectMessages(
    tx,
    Prisma.sql`FROM (
      SELECT "messageId" FROM thread_slots WHERE "conversationId" = ${conversationId}::uuid ${within}
      ORDER BY depth DESC LIMIT ${pageSize}
    ) slot, LATERAL (SELECT * FROM messages WHERE id = slot."messageId" LIMIT 1) m ORDER BY m.depth`,
  );
  return { messages, pageEndId: messages.at(-1)?.id ?? null };
}
