import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Note } from "#contracts/note.ts";
import type { Database } from "#platform";
import { contextOf } from "../../agents/agents.ts";
import { parseJson } from "../documents/parse-document.ts";
import type { Header } from "./header.ts";
import { type Fork, readForks, type TreeNode } from "./read-forks.ts";
import type { Row, Source, Swipe } from "./row.ts";

/** A conversation as a chat file has it: the branch in view, with every other branch under the swipe that starts it. */
export async function openStoredChat(db: Database, account: Account, id: string) {
  const anchor = await db.conversationAnchor.findUnique({
    where: { id, userId: account.id, deletedAt: null },
    include: { agent: true, persona: true, lorebook: { select: { name: true, deletedAt: true } } },
  });
  if (!anchor) throw new WayfolkError("NOT_FOUND");
  const { title, kind, persona, lorebook } = anchor;
  const locale = anchor.locale as Locale;
  const header: Header = {
    userName: persona?.name ?? account.name,
    characterName: contextOf(anchor.agent, locale).soul.name,
    note: anchor.note as Note | null,
    lorebookName: lorebook && !lorebook.deletedAt ? lorebook.name : "",
    own: { title, kind, locale, personaDescription: persona?.description || undefined },
    kept: parseJson(anchor.source ?? "{}") as Header["kept"],
  };

  async function* rows(): AsyncGenerator<Row> {
    for await (const fork of readForks(db, id)) yield rowOf(fork, header);
  }
  return { header, rows };
}

export type StoredChat = Awaited<ReturnType<typeof openStoredChat>>;

function rowOf({ siblings, chosen }: Fork, header: Header): Row {
  const ids = siblings.map(({ id }) => id);
  const { userName, characterName } = header;
  const swipeOf = (message: TreeNode): Swipe => {
    const { name, ...kept } = parseJson(message.source ?? "{}") as Source;
    const { text, reasoning, hidden, status } = message;
    const isUser = message.speaker === "user";
    const editOf = ids.indexOf(message.originId ?? "");
    const marks = {
      pinned: message.pinned || undefined,
      status: status === "complete" ? undefined : status === "streaming" ? "interrupted" : status,
      finishReason: message.finishReason ?? undefined,
      failure: message.failure ?? undefined,
      presentation: message.presentation ?? undefined,
      editOf: editOf < 0 ? undefined : editOf,
    } as Swipe["marks"];
    return {
      name: message.speakerName ?? name ?? (isUser ? userName : characterName),
      isUser,
      hidden,
      text,
      reasoning,
      sentAt: message.createdAt,
      marks,
      kept,
      after: message.after?.map((fork) => ({ ...rowOf(fork, header), follows: fork.follows })) ?? [],
    };
  };
  const chosenSwipe = swipeOf(chosen);
  return {
    swipes: siblings.map((message) => (message === chosen ? chosenSwipe : swipeOf(message))),
    chosen: chosenSwipe,
  };
}
