import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { StartRequest } from "#contracts/chat-requests.ts";
import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { inAccount, Prisma } from "#platform";
import { contextOf, requireAgent } from "../agents/agents.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { RuntimeDeps } from "../deps.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";
import { refuseWhileWriting, requireAnchor, requireMessage, touchAnchor } from "./anchors.ts";
import { endOfBranch, readBranch, under } from "./message-tree.ts";
import { readState, selectConversations } from "./views.ts";

const threadPageSize = 40;
const listPageSize = 50;

/** Opens a conversation with the agent's greetings, as alternatives of the first message. */
export async function startConversation(deps: RuntimeDeps, account: Account, request: StartRequest) {
  const { db, clock } = deps;
  const agent = await requireAgent(deps, account, request.agentHandle);
  const locale = request.locale ?? account.locale ?? "en";
  const { soul } = contextOf(agent, locale);
  const anchor = { id: request.id, userId: account.id, agentId: agent.id };
  await inAccount(db, account.id, async (tx) => {
    const { count } = await tx.conversationAnchor.createMany({
      data: [{ ...anchor, locale, updatedAt: clock.now() }],
      skipDuplicates: true,
    });
    if (count === 0) {
      if (await tx.conversationAnchor.findUnique({ where: anchor })) return;
      throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
    }
    const macros = macroContext({
      account,
      soul,
      now: clock.now(),
      pickSeed: anchor.id,
      drawSeed: anchor.id,
    });
    const greetings = soul.greetings.map((greeting): Prisma.MessageCreateManyInput & { id: string } => {
      const text = expandMacros(greeting, { ...macros, forDisplay: true });
      const said = { speaker: "agent", status: "complete", text, tokens: countTurnTokens(text) } as const;
      return { ...said, ...under(null), id: newId(), conversationId: anchor.id, createdAt: clock.now() };
    });
    await tx.message.createMany({ data: greetings });
    await touchAnchor(tx, clock, anchor, { leafId: greetings[0]?.id });
  });
  return readThread(deps, account.id, anchor.id);
}

/** The most recently active first. The cursor is the last conversation of the page before. */
export async function listConversations(
  { db }: RuntimeDeps,
  userId: string,
  cursor?: { updatedAt: string; id: string },
) {
  const older = cursor
    ? Prisma.sql`AND (c."updatedAt", c.id) < (${cursor.updatedAt}::timestamptz, ${cursor.id}::uuid)`
    : Prisma.empty;
  const page = Prisma.sql`${older} ORDER BY c."updatedAt" DESC, c.id DESC LIMIT ${listPageSize + 1}`;
  const found = await selectConversations(db, userId, page);
  return { conversations: found.slice(0, listPageSize), hasMore: found.length > listPageSize };
}

/** A page of the branch in view, or of the branch that ends with `lastId`. */
export async function readThread(
  { db }: RuntimeDeps,
  userId: string,
  conversationId: string,
  lastId?: string,
): Promise<ChatState> {
  const conversations = await selectConversations(db, userId, Prisma.sql`AND c.id = ${conversationId}::uuid`);
  const end = lastId ?? conversations[0]?.leafId;
  const messages = end ? await readBranch(db, end, threadPageSize) : [];
  const foreign = lastId && messages[0]?.conversationId !== conversationId;
  if (conversations.length === 0 || foreign) throw new WayfolkError("NOT_FOUND");
  return { conversations, messages };
}

/** Brings another alternative into view, with whatever followed it. */
export async function selectBranch(deps: RuntimeDeps, userId: string, messageId: string): Promise<ChatState> {
  const conversationId = await inAccount(deps.db, userId, async (tx) => {
    const { message, anchor } = await requireMessage(tx, userId, messageId);
    await refuseWhileWriting(tx, anchor.id);
    const leafId = await endOfBranch(tx, message);
    await touchAnchor(tx, deps.clock, anchor, { leafId }, [leafId]);
    return anchor.id;
  });
  return readThread(deps, userId, conversationId);
}

export function markRead(
  { db, clock }: RuntimeDeps,
  userId: string,
  conversationId: string,
): Promise<ChatState> {
  return inAccount(db, userId, async (tx) => {
    const anchor = await requireAnchor(tx, userId, conversationId);
    if (anchor.unread) await touchAnchor(tx, clock, anchor, { unread: false });
    return readState(tx, userId, [anchor.id], []);
  });
}
