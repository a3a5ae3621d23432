import type * as z from "zod";
import { lorebookSettingsSchema, loreEntrySchema } from "#contracts/lore.ts";
import { inAccount } from "#platform";
import { insertLorebook } from "../../server/runtime/lore/lorebook-store.ts";
import type { Instance } from "../support/instance.ts";

type User = Awaited<ReturnType<Instance["signUp"]>>;
type Entry = z.input<typeof loreEntrySchema>;

/** A book as the editor writes it. */
export async function writeBook({ api }: User, entries: Entry[]) {
  const { id: bookId } = await api.lore.create({ name: "Book" });
  const entryIds: string[] = [];
  for (const entry of entries) entryIds.push((await api.lore.addEntry({ bookId, entry })).id);
  return { bookId, entryIds };
}

/** A book as an import stores it, with nothing refused. */
export function importBook(
  { wayfolk, clock }: Instance,
  { account }: User,
  entries: Entry[],
  cardAgentId?: string,
) {
  return inAccount(wayfolk.platform.db, account.id, (tx) =>
    insertLorebook(tx, clock, {
      ownerId: account.id,
      name: "Imported",
      settings: lorebookSettingsSchema.parse({}),
      entries: entries.map((entry) => ({ entry: loreEntrySchema.parse(entry) })),
      cardAgentId,
    }),
  );
}
