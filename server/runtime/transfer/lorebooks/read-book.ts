import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { lorebookSettingsSchema } from "#contracts/lore.ts";
import { because } from "#contracts/reasons.ts";
import { storable } from "#contracts/text.ts";
import { fingerprint } from "../documents/fingerprint.ts";
import { asObject, isObject, type JsonObject, valueAt } from "../documents/json-object.ts";
import { asNumber, asText } from "../documents/loose-values.ts";
import type { Book, BookSource, EntrySource } from "./book-source.ts";
import { type Dialect, toWorldInfo } from "./dialects.ts";
import { readEntryFields } from "./entry-fields.ts";

export interface ReadBook extends Book {
  source: string;
}

interface FoundBook {
  dialect: Dialect;
  fields: JsonObject;
  entries: object;
}

export const asBookName = (value: unknown) => storable(asText(value)).trim();

/** Tells a book's kind by its shape, and takes it out of its wrapping. */
export function findBook(document: JsonObject): FoundBook | undefined {
  const { spec, spec_version, type, ver, data, ...rest } = document;
  if (type === "risu" && Array.isArray(data)) return { dialect: "risu", fields: rest, entries: data };
  const wrapped = String(spec).toLowerCase().startsWith("lorebook");
  const { entries, ...fields } = wrapped ? { ...rest, ...asObject(data) } : document;
  if (typeof entries !== "object" || entries === null) return undefined;
  const { kind, lorebookVersion, ...unmarked } = fields;
  if (kind === "memory") return { dialect: "agnai", fields: unmarked, entries };
  if (lorebookVersion !== undefined) return { dialect: "novelAi", fields: unmarked, entries };
  // Some tools put either kind of entry in the other kind's list.
  const first = asObject(Object.values(entries).find(isObject));
  const isWorldInfo = Array.isArray(entries)
    ? "key" in first && !("keys" in first)
    : "key" in first || !("keys" in first);
  return { dialect: isWorldInfo ? "worldInfo" : "characterBook", fields, entries };
}

export function readBook({ dialect, fields, entries }: FoundBook, name: string): ReadBook {
  const filed = Object.entries(entries).filter(([, entry]) => entry !== null);
  if (filed.length > limits.loreEntries) {
    throw new WayfolkError("TOO_LARGE", because("bookTooLarge", { most: limits.loreEntries }));
  }
  const read = filed.map(([key, fields], index) => {
    if (!isObject(fields)) throw new WayfolkError("BAD_CARD_FILE", because("entryNotObject", { key }));
    const said = toWorldInfo(fields, dialect);
    const source: EntrySource = { dialect, key: Array.isArray(entries) ? undefined : key, fields };
    // An object has no order of its own.
    const place = source.key === undefined ? index : (asNumber(said.displayIndex) ?? index);
    return { entry: readEntryFields(said), source, place };
  });
  read.sort((a, b) => a.place - b.place);

  const source: BookSource = { dialect, name, fields };
  if ("originalData" in fields) source.entriesFingerprint = fingerprint(entries);
  return {
    name,
    settings: readSettings(fields),
    source: JSON.stringify(source),
    entries: read.map(({ entry, source }) => ({ entry, source: JSON.stringify(source) })),
  };
}

/** A book's own `scan_depth` and the like are kept but not obeyed, as in SillyTavern, where books are tuned. */
export function readSettings(fields: JsonObject): Book["settings"] {
  const ours = lorebookSettingsSchema.safeParse(valueAt(fields, "extensions.wayfolk.settings"));
  return ours.data ?? lorebookSettingsSchema.parse({});
}
