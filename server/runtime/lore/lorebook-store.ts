import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import type { LorebookSettings, LoreEntry } from "#contracts/lore.ts";
import { because } from "#contracts/reasons.ts";
import {
  announce,
  type Clock,
  inAccount,
  type Lorebook,
  type Platform,
  Prisma,
  type Transaction,
} from "#platform";

export interface NewLorebook {
  ownerId: string;
  name: string;
  settings: LorebookSettings;
  entries: { entry: LoreEntry; source?: string | null }[];
  /** Also links the book to that agent. */
  cardAgentId?: string;
  fingerprint?: string;
  source?: string;
}

export type OwnLorebook = Omit<Lorebook, "settings"> & { settings: LorebookSettings };

export interface EntryRef {
  bookId: string;
  entryId: string;
}

const rowsPerInsert = 2000;

/** The condition that a row of lorebooks, named `book`, is not deleted and not part of an unfinished import. */
export const inSight = Prisma.sql`book."deletedAt" IS NULL AND (book."cardAgentId" IS NULL
  OR EXISTS (SELECT FROM agent_snapshots agent WHERE agent.id = book."cardAgentId"))`;

export function inListOrder(bookId: string) {
  return {
    where: { bookId, deletedAt: null },
    orderBy: [{ place: "asc" }, { id: "asc" }],
  } satisfies Prisma.LoreEntryFindManyArgs;
}

export function refuseTooManyEntries(count: number): void {
  if (count <= limits.loreEntries) return;
  const most = limits.loreEntries.toLocaleString("en");
  throw new WayfolkError("TOO_LARGE", because("tooManyEntries", { most }));
}

/** Writes a whole book, inside its owner's transaction, and returns its id. */
export async function insertLorebook(tx: Transaction, clock: Clock, book: NewLorebook): Promise<string> {
  const { entries, ...fields } = book;
  refuseTooManyEntries(entries.length);
  const id = newId();
  await tx.lorebook.create({ data: { ...fields, id, createdAt: clock.now() }, select: { id: true } });
  for (let from = 0; from < entries.length; from += rowsPerInsert) {
    const rows = entries
      .slice(from, from + rowsPerInsert)
      .map(({ entry, source }, at) => ({ id: newId(), place: from + at, entry, source }));
    await tx.$executeRaw`
      INSERT INTO lore_entries (id, "bookId", place, entry, source)
      SELECT id, ${id}::uuid, place, entry, source
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS row(id uuid, place int, entry jsonb, source text)`;
  }
  if (book.cardAgentId) await linkLorebook(tx, { agentId: book.cardAgentId, bookId: id });
  await announce(tx, clock, book.ownerId, [{ subject: "library", subjectId: id }]);
  return id;
}

/** The caller has checked that the book is the user's own, and that they may see the agent. */
export async function linkLorebook(
  tx: Transaction,
  link: { agentId: string; bookId: string },
): Promise<void> {
  await tx.loreLink.createMany({ data: [link], skipDuplicates: true });
}

export async function requireLorebook(tx: Transaction, ownerId: string, id: string): Promise<OwnLorebook> {
  const [book] = await tx.$queryRaw<OwnLorebook[]>`
    SELECT * FROM lorebooks book WHERE id = ${id}::uuid AND "ownerId" = ${ownerId}::uuid AND ${inSight}`;
  if (!book) throw new WayfolkError("NOT_FOUND", because("noLorebook"));
  return book;
}

/** The caller has checked whose book it is. */
export async function requireEntry(tx: Transaction, { bookId, entryId }: EntryRef) {
  const row = await tx.loreEntry.findUnique({ where: { id: entryId, bookId, deletedAt: null } });
  if (!row) throw new WayfolkError("NOT_FOUND", because("noEntry"));
  return { place: row.place, entry: row.entry as LoreEntry };
}

export async function readLorebook({ db }: Platform, account: Pick<Account, "id">, id: string) {
  const book = await requireLorebook(db, account.id, id);
  const rows = await db.loreEntry.findMany({
    ...inListOrder(id),
    select: { id: true, entry: true, source: true },
  });
  return { ...book, entries: rows as { id: string; entry: LoreEntry; source: string | null }[] };
}

/** Runs a change to a user's own book, after which turns compile it anew and other tabs read it again. */
export function changeLorebook<Result>(
  { db, clock }: Platform,
  ownerId: string,
  id: string,
  change: (tx: Transaction, book: OwnLorebook) => Promise<Result>,
): Promise<Result> {
  return inAccount(db, ownerId, async (tx) => {
    const result = await change(tx, await requireLorebook(tx, ownerId, id));
    await tx.lorebook.update({ where: { id }, data: { revision: { increment: 1 } }, select: { id: true } });
    await announce(tx, clock, ownerId, [{ subject: "library", subjectId: id }]);
    return result;
  });
}
