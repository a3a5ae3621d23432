import type { Account } from "#contracts/account.ts";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type LorebookFields, type LorebookView, lorebookSettingsSchema } from "#contracts/lore.ts";
import { because } from "#contracts/reasons.ts";
import { announce, dayMs, fromNow, inAccount, type Platform, refuseStaleEdit } from "#platform";
import { requireAgent } from "../agents/agents.ts";
import { changeLorebook, inSight, insertLorebook, linkLorebook, type OwnLorebook } from "./lorebook-store.ts";

type Described = Pick<OwnLorebook, "name" | "everywhere" | "settings">;

const keptAfterDeletionMs = 7 * dayMs;

function fieldsOf({ name, everywhere, settings }: Described): LorebookFields {
  return { ...settings, name, everywhere };
}

/** The account's books, the newest first, or only the one with the given id. */
export async function listLorebooks(
  { db }: Platform,
  account: Account,
  id?: string,
): Promise<LorebookView[]> {
  const books = await db.$queryRaw<(Described & Omit<LorebookView, "fields">)[]>`
    SELECT id, name, everywhere, settings,
      (SELECT count(*)::int FROM lore_entries WHERE "bookId" = book.id AND "deletedAt" IS NULL) AS "entryCount",
      ARRAY(SELECT "agentId"::text FROM lore_links WHERE "bookId" = book.id ORDER BY 1) AS "agentIds"
    FROM lorebooks book
    WHERE "ownerId" = ${account.id}::uuid AND id = coalesce(${id ?? null}::uuid, id) AND ${inSight}
    ORDER BY id DESC`;
  return books.map(({ id, entryCount, agentIds, ...book }) => ({
    id,
    fields: fieldsOf(book),
    entryCount,
    agentIds,
  }));
}

export async function describeLorebook(
  platform: Platform,
  account: Account,
  id: string,
): Promise<LorebookView> {
  const [book] = await listLorebooks(platform, account, id);
  if (!book) throw new WayfolkError("NOT_FOUND", because("noLorebook"));
  return book;
}

/** Nobody has tuned a new book's placing yet, so it starts with the one that keeps replies fast. */
export function createLorebook({ db, clock }: Platform, { id: ownerId }: Account, name: string) {
  const settings = lorebookSettingsSchema.parse({ latePlacement: true });
  return inAccount(db, ownerId, async (tx) => ({
    id: await insertLorebook(tx, clock, { ownerId, name, settings, entries: [] }),
  }));
}

export function editLorebook(platform: Platform, account: Account, id: string, edit: Edit<LorebookFields>) {
  return changeLorebook(platform, account.id, id, async (tx, book) => {
    refuseStaleEdit(fieldsOf(book), edit);
    const { name, everywhere, ...settings } = { ...fieldsOf(book), ...edit.changes };
    await tx.lorebook.update({ where: { id }, data: { name, everywhere, settings } });
  });
}

/** Its links stay, so that a restored book applies where it did. */
export function deleteLorebook(platform: Platform, account: Account, id: string) {
  return changeLorebook(platform, account.id, id, async (tx) => {
    await tx.lorebook.update({ where: { id }, data: { deletedAt: platform.clock.now() } });
  });
}

export function restoreLorebook({ db, clock }: Platform, { id: ownerId }: Account, id: string) {
  return inAccount(db, ownerId, async (tx) => {
    const { count } = await tx.lorebook.updateMany({ where: { id, ownerId }, data: { deletedAt: null } });
    if (count === 0) throw new WayfolkError("NOT_FOUND", because("noLorebook"));
    await announce(tx, clock, ownerId, [{ subject: "library", subjectId: id }]);
  });
}

export async function setLorebookLink(
  platform: Platform,
  account: Account,
  { linked, ...link }: { bookId: string; agentId: string; linked: boolean },
) {
  if (linked) await requireAgent(platform, account, link.agentId);
  await changeLorebook(platform, account.id, link.bookId, async (tx) => {
    if (linked) await linkLorebook(tx, link);
    else await tx.loreLink.deleteMany({ where: link });
  });
}

export async function pruneDeletedLore({ db, clock }: Platform): Promise<void> {
  const where = { deletedAt: { lt: fromNow(clock, -keptAfterDeletionMs) } };
  await db.lorebook.deleteMany({ where });
  await db.loreEntry.deleteMany({ where });
}
