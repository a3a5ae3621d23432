import { listSlowKeys, pageEntries, readEntry } from "./browse-entries.ts";
import { addEntry, deleteEntry, duplicateEntry, editEntry, restoreEntry } from "./edit-entries.ts";
import {
  createLorebook,
  deleteLorebook,
  describeLorebook,
  editLorebook,
  listLorebooks,
  pruneDeletedLore,
  restoreLorebook,
  setLorebookLink,
} from "./lorebooks.ts";
import { testLorebook } from "./test-lorebook.ts";

export const loreUseCases = {
  list: listLorebooks,
  describe: describeLorebook,
  create: createLorebook,
  edit: editLorebook,
  delete: deleteLorebook,
  restore: restoreLorebook,
  setLink: setLorebookLink,
  pageEntries,
  readEntry,
  addEntry,
  editEntry,
  duplicateEntry,
  deleteEntry,
  restoreEntry,
  listSlowKeys,
  test: testLorebook,
  prune: pruneDeletedLore,
};
