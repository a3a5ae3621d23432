import type { LoreEntry } from "#contracts/lore.ts";
import { isRegexKey } from "../../lore/keys/regex-key.ts";
import { type JsonObject, withDefaults } from "../documents/json-object.ts";
import type { EntrySource } from "./book-source.ts";
import { layOver, toWorldInfo, unknownFields, type WrittenDialect } from "./dialects.ts";
import { readEntryFields, writeEntryFields } from "./entry-fields.ts";

/** What other apps take for granted. SillyTavern reads an entry that lacks `enabled` as disabled. */
const required: Record<WrittenDialect, (uid: unknown) => JsonObject> = {
  worldInfo: (uid) => ({ uid, key: [], content: "" }),
  characterBook: () => ({ keys: [], content: "", enabled: true }),
};

/** What the entry's file said, in the given dialect, with the edits made since laid over it. */
export function writeEntry(
  entry: LoreEntry,
  source: EntrySource | undefined,
  dialect: WrittenDialect,
  { uid, place }: { uid: unknown; place: number },
): JsonObject {
  const said = source ? toWorldInfo(source.fields, source.dialect) : {};
  const before = readEntryFields(said);
  const changes = writeEntryFields(entry, before);

  if (source?.dialect === dialect) {
    if (uid !== (said.uid ?? place)) changes.uid = uid;
    return withDefaults(layOver(source.fields, dialect, changes), required[dialect](uid));
  }
  const whole: JsonObject = { uid, ...said, ...writeEntryFields(before), displayIndex: place };
  // Our entry has no place for a probability that is switched off.
  if (said.useProbability === false)
    Object.assign(whole, { useProbability: false, probability: said.probability });
  const unknown = source ? unknownFields(source.fields, source.dialect) : {};
  const written = layOver(unknown, dialect, { ...whole, ...changes, uid });
  // Only with this flag do apps that follow V3 read `/…/` as a regex.
  const usesRegex = dialect === "characterBook" && { use_regex: entry.keys.some(isRegexKey) };
  return withDefaults(written, { ...usesRegex });
}
