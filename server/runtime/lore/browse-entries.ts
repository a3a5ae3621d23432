import type { Account } from "#contracts/account.ts";
import { limits } from "#contracts/limits.ts";
import type { LoreEntry, LoreEntrySummary, UnfinishedKey } from "#contracts/lore.ts";
import { type Platform, Prisma } from "#platform";
import { keysOf } from "./engine/compile-book.ts";
import { titleOf } from "./engine/render-entry.ts";
import { findSlowKeys, isKnownSlow } from "./keys/slow-keys.ts";
import { type EntryRef, requireEntry, requireLorebook } from "./lorebook-store.ts";

const mostSlowKeysShown = 50;

/** One page of a book's entries, or of those whose title, keys or content hold the search. */
export async function pageEntries(
  { db }: Platform,
  account: Account,
  { bookId, search, page }: { bookId: string; search: string; page: number },
): Promise<{ entries: LoreEntrySummary[]; total: number }> {
  await requireLorebook(db, account.id, bookId);
  const holdsSearch = Prisma.sql`AND concat_ws(E'\n', entry->>'title', entry->>'content', ARRAY_TO_STRING(ARRAY(
    SELECT jsonb_array_elements_text((entry->'keys') || (entry->'secondaryKeys'))), E'\n')) ~ ${inAnyCase(search)}`;
  const size = limits.loreEntriesPerPage;
  const rows = await db.$queryRaw<(LoreEntrySummary & { total: number })[]>`
    SELECT id, total, left(entry->>'title', 200) AS title, left(entry->>'content', 200) AS preview,
      jsonb_path_query_array(entry, '$.keys[0 to 9]') AS keys,
      entry->'enabled' AS enabled, entry->'constant' AS constant
    FROM (
      SELECT id, count(*) OVER ()::int AS total FROM lore_entries
      WHERE "bookId" = ${bookId}::uuid AND "deletedAt" IS NULL ${search ? holdsSearch : Prisma.empty}
      ORDER BY place, id LIMIT ${size} OFFSET ${page * size}
    ) page JOIN lore_entries USING (id) ORDER BY place, id`;
  return { entries: rows.map(({ total: _, ...entry }) => entry), total: rows[0]?.total ?? 0 };
}

/** A pattern for the text in either case. In the C locale Postgres knows the cases of ASCII alone. */
function inAnyCase(text: string): string {
  return Array.from(text, (character) => {
    const cases = [character, character.toLowerCase(), character.toUpperCase()].filter(
      (one) => [...one].length === 1,
    );
    return `[${cases.map((one) => `\\U${one.codePointAt(0)?.toString(16).padStart(8, "0")}`).join("")}]`;
  }).join("");
}

export async function readEntry({ db }: Platform, account: Account, ref: EntryRef): Promise<LoreEntry> {
  await requireLorebook(db, account.id, ref.bookId);
  return (await requireEntry(db, ref)).entry;
}

/** The book's regex keys that would never finish, and those that a turn had to stop. */
export async function listSlowKeys(
  { db }: Platform,
  account: Account,
  bookId: string,
): Promise<UnfinishedKey[]> {
  await requireLorebook(db, account.id, bookId);
  const rows = await db.$queryRaw<{ id: string; entry: LoreEntry }[]>`
    SELECT id, entry FROM lore_entries
    WHERE "bookId" = ${bookId}::uuid AND "deletedAt" IS NULL
      AND (concat(entry->'keys', entry->'secondaryKeys') LIKE '%/%' OR entry->>'content' LIKE '%@@%keys%/%')
    ORDER BY place, id`;
  const keys = rows.flatMap(({ id, entry }) =>
    keysOf(entry).map((key) => ({ entryId: id, title: titleOf({ entry }), key, reason: "slow" as const })),
  );
  const slow = new Set(await findSlowKeys(keys.map(({ key }) => key)));
  return keys.filter(({ key }) => slow.has(key) || isKnownSlow(bookId, key)).slice(0, mostSlowKeysShown);
}
