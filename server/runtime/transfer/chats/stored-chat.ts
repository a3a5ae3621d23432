import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Note } from "#contracts/note.ts";
import { type Database, type MessageRow, Prisma } from "#platform";
import { contextOf } from "../../agents/agents.ts";
import type { Header } from "./header.ts";
import type { BranchRow, Row, Source, Swipe } from "./row.ts";

const pageRows = 200;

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
    kept: JSON.parse(anchor.source ?? "{}"),
  };

  async function* rows(): AsyncGenerator<Row> {
    // Read at once, so that a swipe made meanwhile cannot splice two branches together.
    const thread = await db.$queryRaw<{ id: string }[]>`
      SELECT "messageId" AS id FROM thread_slots WHERE "conversationId" = ${id}::uuid ORDER BY depth`;
    for (let start = 0; start < thread.length; start += pageRows) {
      const inView = thread.slice(start, start + pageRows).map((slot) => slot.id);
      const parentIds = [thread[start - 1]?.id ?? null, ...inView.slice(0, -1)];
      const children = Map.groupBy(await readAround(db, id, inView, parentIds), (message) => message.parentId);
      for (const [index, parentId] of parentIds.entries()) {
        const siblings = children.get(parentId) ?? [];
        const row = rowOf(siblings, header, inView[index], (message) => branchOf(message, children, header));
        if (row) yield row;
      }
    }
  }
  return { header, rows };
}

export type StoredChat = Awaited<ReturnType<typeof openStoredChat>>;

/** Some messages of the branch in view, their siblings, and all that follows those siblings. */
function readAround(db: Database, conversationId: string, inView: string[], parentIds: (string | null)[]) {
  // OFFSET keeps each step a lookup by key, whatever the planner believes about the table.
  const childrenOf = (test: Prisma.Sql) =>
    Prisma.sql`(SELECT * FROM messages WHERE "conversationId" = ${conversationId}::uuid AND "parentId" ${test} OFFSET 0)`;
  return db.$queryRaw<MessageRow[]>`
    WITH RECURSIVE around AS (
      SELECT m.* FROM unnest(${parentIds.filter(Boolean)}::uuid[]) parent, LATERAL ${childrenOf(Prisma.sql`= parent`)} m
      UNION ALL
      SELECT * FROM ${childrenOf(Prisma.sql`IS NULL`)} m WHERE ${parentIds[0] === null}::boolean
      UNION ALL
      SELECT m.* FROM around, LATERAL ${childrenOf(Prisma.sql`= around.id`)} m
      WHERE around.id NOT IN (SELECT unnest(${inView}::uuid[]))
    )
    SELECT * FROM around WHERE "deletedAt" IS NULL ORDER BY serial`;
}

function branchOf(root: MessageRow, children: Map<string | null, MessageRow[]>, header: Header): BranchRow[] {
  const rows: BranchRow[] = [];
  const messages = [root];
  // The list grows as it is walked.
  for (const [follows, { id }] of messages.entries()) {
    const siblings = children.get(id) ?? [];
    const chosen = siblings.findLast(({ passedOver }) => !passedOver) ?? siblings.at(-1);
    const row = rowOf(siblings, header, chosen?.id, () => []);
    if (row) rows.push({ ...row, follows });
    messages.push(...siblings);
  }
  return rows;
}

function rowOf(
  siblings: MessageRow[],
  { userName, characterName }: Header,
  chosenId: string | undefined,
  after: (message: MessageRow) => BranchRow[],
): Row | undefined {
  const ids = siblings.map(({ id }) => id);
  const swipes = siblings.map((message): Swipe => {
    const { name, ...kept }: Source = JSON.parse(message.source ?? "{}");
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
      after: message.id === chosenId ? [] : after(message),
    };
  });
  const chosen = swipes[ids.indexOf(chosenId ?? "")];
  return chosen && { swipes, chosen };
}
