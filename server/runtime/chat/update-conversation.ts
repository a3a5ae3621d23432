import type { Account } from "#contracts/account.ts";
import type { ConversationFields, UpdateRequest } from "#contracts/chat-requests.ts";
import type { ChatState } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Note } from "#contracts/note.ts";
import { because } from "#contracts/reasons.ts";
import { inAccount, Prisma, refuseStaleEdit } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { environmentRoute, usableRoutes } from "../models/resolve-route.ts";
import { requireAnchor, touchAnchor } from "./anchors.ts";
import { greetAnew } from "./greetings.ts";
import { readState } from "./views.ts";

/** A reply that is being written keeps the settings that it began with. */
export async function updateConversation(
  deps: RuntimeDeps,
  account: Account,
  request: UpdateRequest,
): Promise<ChatState> {
  const { db, clock } = deps;
  const { archived, note, ...changes } = request.changes;
  await refuseForeignIds(deps, account, changes);
  return inAccount(db, account.id, async (tx) => {
    const anchor = await requireAnchor(tx, account.id, request.conversationId);
    const current = { ...anchor, note: anchor.note as Note | null, archived: anchor.archivedAt !== null };
    refuseStaleEdit<ConversationFields>(current, request);
    const greetingIds =
      changes.personaId === undefined ? [] : await greetAnew(tx, account, anchor, changes.personaId);
    const data = {
      ...changes,
      note: note === null ? Prisma.DbNull : note,
      archivedAt: (archived ?? current.archived) ? (anchor.archivedAt ?? clock.now()) : null,
    };
    if (changes.kind && changes.kind !== "offTheRecord") {
      await deps.cognition.moveConversation(tx, anchor, changes.kind === "story" ? anchor.id : null);
    }
    await touchAnchor(tx, clock, anchor, data, greetingIds);
    return readState(tx, account.id, [anchor.id], greetingIds);
  });
}

async function refuseForeignIds(
  deps: RuntimeDeps,
  account: Account,
  { personaId, lorebookId, routeId }: Partial<ConversationFields>,
): Promise<void> {
  const { db } = deps;
  if (personaId && !(await db.persona.count({ where: { id: personaId, userId: account.id } }))) {
    throw new WayfolkError("NOT_FOUND", because("noPersona"));
  }
  if (
    lorebookId &&
    !(await db.lorebook.count({ where: { id: lorebookId, ownerId: account.id, deletedAt: null } }))
  ) {
    throw new WayfolkError("NOT_FOUND", because("noLorebook"));
  }
  if (!routeId) return;
  const routes = [environmentRoute(deps), ...(await usableRoutes(deps, account))];
  if (!routes.some((route) => route?.id === routeId)) {
    throw new WayfolkError("NOT_FOUND", because("noModel"));
  }
}
