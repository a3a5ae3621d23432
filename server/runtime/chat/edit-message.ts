import type { Account } from "#contracts/account.ts";
import type { EditRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { Prisma } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { RuntimeDeps } from "../deps.ts";
import { rememberMessage } from "../memory/remember-message.ts";
import { withoutFailing } from "../memory/without-failing.ts";
import { requireMessage } from "./anchors.ts";
import { changeThread } from "./change-thread.ts";
import { findMessage, restoreLinks } from "./message-tree.ts";
import { sendUnder } from "./send-message.ts";
import { spokenText, wasSpoken } from "./spoken-text.ts";
import { takeTurn } from "./take-turn.ts";
import { bringIntoView } from "./versions.ts";

/**
 * Adds a version of a message, in front of whatever followed the old one. It does so even if the old one has since
 * been edited, left or deleted elsewhere, so that a stale tab loses nothing.
 */
export function editMessage(
  deps: RuntimeDeps,
  account: Account,
  { id, messageId, text: typed }: EditRequest,
) {
  return changeThread(deps, account.id, {
    find: (tx) => requireMessage(tx, account.id, messageId),
    isDone: (tx, { anchor }) => wasSpoken(tx, account, anchor, id, typed),
    async apply(tx, { anchor, message: { serial, revision, ...old } }) {
      const text = await spokenText(tx, account, anchor, typed, { id, createdAt: old.createdAt });
      const version = {
        ...old,
        id,
        originId: old.originId ?? old.id,
        text,
        tokens: countTurnTokens(text),
        reasoning: old.deletedAt ? "" : old.reasoning,
        status: "complete",
        finishReason: null,
        failure: Prisma.DbNull,
        presentation: old.presentation ?? undefined,
        carry: old.carry ?? undefined,
        deletedAt: null,
        deletionId: null,
        vanished: false,
        offTheRecord: old.offTheRecord || anchor.kind === "offTheRecord",
      } as const;
      const [message] = await tx.message.createManyAndReturn({ data: [version], skipDuplicates: true });
      if (!message) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
      const linkIds = await restoreLinks(tx, [id]);
      const change = await bringIntoView(tx, { anchor, message });
      if (account.memory === "on") await withoutFailing(deps, tx, () => rememberMessage(deps, tx, id));
      return { ...change, changedIds: [...change.changedIds, ...linkIds] };
    },
  });
}

/** Sends other words in place of a user's message, as a new branch with a new reply. */
export function resendMessage(deps: RuntimeDeps, account: Account, { id, messageId, text }: EditRequest) {
  return takeTurn(deps, account, {
    kind: "send",
    workflowId: id,
    findAnchor: async (tx) => (await requireMessage(tx, account.id, messageId)).anchor,
    repeats: (tx, _, anchor) => wasSpoken(tx, account, anchor, id, text),
    async open(tx, anchor) {
      const { speaker, parentId } = await tx.message.findUniqueOrThrow({ where: { id: messageId } });
      if (speaker !== "user") throw new WayfolkError("BAD_INPUT", because("notYourMessage"));
      const parent = await findMessage(tx, parentId);
      const opening = await sendUnder(tx, deps.clock, account, { id, anchor, parent, text });
      return { ...opening, alsoChanged: [id, ...(await restoreLinks(tx, [id]))] };
    },
  });
}
