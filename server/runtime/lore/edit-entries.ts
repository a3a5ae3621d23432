import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { LoreEntry } from "#contracts/lore.ts";
import { type Platform, refuseStaleEdit, type Transaction } from "#platform";
import { keysOf } from "./engine/compile-book.ts";
import { findSlowKeys } from "./keys/slow-keys.ts";
import { changeLorebook, type EntryRef, refuseTooManyEntries, requireEntry } from "./lorebook-store.ts";

export function addEntry(platform: Platform, account: Account, bookId: string, entry: LoreEntry) {
  return changeLorebook(platform, account.id, bookId, async (tx) => {
    await refuseSlowKeys(keysOf(entry));
    const { _max: last } = await tx.loreEntry.aggregate({ where: { bookId }, _max: { place: true } });
    return insertEntry(tx, bookId, (last.place ?? -1) + 1, entry);
  });
}

export function duplicateEntry(platform: Platform, account: Account, ref: EntryRef) {
  return changeLorebook(platform, account.id, ref.bookId, async (tx) => {
    const { place, entry } = await requireEntry(tx, ref);
    return insertEntry(tx, ref.bookId, place, entry);
  });
}

export function editEntry(platform: Platform, account: Account, ref: EntryRef, edit: Edit<LoreEntry>) {
  return changeLorebook(platform, account.id, ref.bookId, async (tx) => {
    const { entry: before } = await requireEntry(tx, ref);
    refuseStaleEdit(before, edit);
    const entry = { ...before, ...edit.changes };
    // A slow key that came with an import does not stand in the way of other edits.
    await refuseSlowKeys(new Set(keysOf(entry)).difference(new Set(keysOf(before))));
    await tx.loreEntry.update({ where: { id: ref.entryId }, data: { entry } });
  });
}

export function deleteEntry(platform: Platform, account: Account, ref: EntryRef) {
  return changeLorebook(platform, account.id, ref.bookId, async (tx) => {
    await requireEntry(tx, ref);
    await tx.loreEntry.update({ where: { id: ref.entryId }, data: { deletedAt: platform.clock.now() } });
  });
}

export function restoreEntry(platform: Platform, account: Account, ref: EntryRef) {
  const { bookId, entryId: id } = ref;
  return changeLorebook(platform, account.id, bookId, async (tx) => {
    await tx.loreEntry.updateMany({ where: { id, bookId }, data: { deletedAt: null } });
    await requireEntry(tx, ref);
    await refuseOverfullBook(tx, bookId);
  });
}

async function insertEntry(tx: Transaction, bookId: string, place: number, entry: LoreEntry) {
  const row = await tx.loreEntry.create({
    data: { id: newId(), bookId, place, entry },
    select: { id: true },
  });
  await refuseOverfullBook(tx, bookId);
  return row;
}

async function refuseOverfullBook(tx: Transaction, bookId: string): Promise<void> {
  refuseTooManyEntries(await tx.loreEntry.count({ where: { bookId, deletedAt: null } }));
}

async function refuseSlowKeys(keys: Iterable<string>): Promise<void> {
  const [key] = await findSlowKeys(keys);
  if (key) throw new WayfolkError("LORE_KEY_TOO_SLOW", key);
}
