import type { Account } from "#contracts/account.ts";
import type { ListRequest, StartRequest } from "#contracts/chat-requests.ts";
import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { inAccount, Prisma } from "#platform";
import { requireAgent } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireAnchor, touchAnchor } from "./anchors.ts";
import { addGreetings } from "./greetings.ts";
import { readThread } from "./read-thread.ts";
import { readState, selectConversations } from "./views.ts";

const listPageSize = 50;

/** Opens a conversation as the user's default persona. With an imported agent it is a story. */
export async function startConversation(deps: RuntimeDeps, account: Account, request: StartRequest) {
  const { db, clock } = deps;
  const agent = await requireAgent(deps, account, request.agentHandle);
  const anchor = { id: request.id, userId: account.id, agentId: agent.id };
  await inAccount(db, account.id, async (tx) => {
    const persona = await tx.persona.findFirst({ where: { userId: account.id, isDefault: true } });
    const imported = await tx.agentCard.count({ where: { agentId: agent.id } });
    const cast = {
      ...anchor,
      locale: request.locale ?? account.locale ?? "en",
      personaId: persona?.id ?? null,
    };
    const { count } = await tx.conversationAnchor.createMany({
      data: [
        { ...cast, kind: imported ? "story" : "companion", trial: request.trial, updatedAt: clock.now() },
      ],
      skipDuplicates: true,
    });
    if (count === 0) {
      if (await tx.conversationAnchor.findUnique({ where: anchor })) return;
      throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
    }
    const [leafId] = await addGreetings(tx, account, cast, clock.now());
    await touchAnchor(tx, clock, anchor, { leafId });
  });
  return readThread(deps, account.id, { conversationId: anchor.id });
}

/** The most recently active first. */
export async function listConversations({ db }: RuntimeDeps, userId: string, request: ListRequest) {
  const { cursor, archived = false, agentId } = request;
  const withAgent = agentId ? Prisma.sql`AND c."agentId" = ${agentId}::uuid` : Prisma.empty;
  const older = cursor
    ? Prisma.sql`AND (c."updatedAt", c.id) < (${cursor.updatedAt}::timestamptz, ${cursor.id}::uuid)`
    : Prisma.empty;
  const found = await selectConversations(
    db,
    userId,
    Prisma.sql`AND NOT c.trial AND c."deletedAt" IS NULL AND (c."archivedAt" IS NOT NULL) = ${archived} ${withAgent} ${older}
      ORDER BY c."updatedAt" DESC, c.id DESC LIMIT ${listPageSize + 1}`,
  );
  return { conversations: found.slice(0, listPageSize), hasMore: found.length > listPageSize };
}

export function markRead(
  { db, clock }: RuntimeDeps,
  userId: string,
  conversationId: string,
): Promise<ChatState> {
  return inAccount(db, userId, async (tx) => {
    const anchor = await requireAnchor(tx, userId, conversationId);
    if (anchor.unread > 0) await touchAnchor(tx, clock, anchor, { unread: 0 });
    return readState(tx, userId, [anchor.id], []);
  });
}
