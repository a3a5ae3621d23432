import { isDeepStrictEqual } from "node:util";
import { fingerprint } from "../documents/fingerprint.ts";
import { type JsonObject, setValueAt } from "../documents/json-object.ts";
import { asNumber, asText } from "../documents/loose-values.ts";
import { parseJson } from "../documents/parse-document.ts";
import type { Book, BookSource, EntrySource } from "./book-source.ts";
import { toWorldInfo, type WrittenDialect } from "./dialects.ts";
import { readSettings } from "./read-book.ts";
import { writeEntry } from "./write-entry.ts";

export function writeWorldInfo(book: Book): JsonObject {
  const entries = writeEntries(book, "worldInfo").map(({ key, fields }) => [key, fields]);
  return withOwnFields(book, "worldInfo", Object.fromEntries(entries));
}

export function writeCharacterBook(book: Book): JsonObject {
  const entries = writeEntries(book, "characterBook").map(({ fields }) => fields);
  return withOwnFields(book, "characterBook", entries);
}

function withOwnFields(book: Book, dialect: WrittenDialect, entries: object): JsonObject {
  const source = book.source ? (parseJson(book.source) as BookSource) : undefined;
  const fields = { ...source?.fields };
  if (source?.dialect !== dialect || source.name !== book.name) fields.name = book.name;
  if (source?.dialect !== dialect && dialect === "characterBook") fields.extensions ??= {};
  if (!isDeepStrictEqual(book.settings, readSettings(fields))) {
    setValueAt(fields, "extensions.wayfolk.settings", book.settings);
  }
  // SillyTavern's copy of the card's book that a file was made from would bring back the old text.
  if (source?.entriesFingerprint && source.entriesFingerprint !== fingerprint(entries))
    delete fields.originalData;
  return { ...fields, entries };
}

function writeEntries({ entries }: Book, dialect: WrittenDialect) {
  const sources = entries.map(({ source }) => (source ? (parseJson(source) as EntrySource) : undefined));
  const ids = assignIds(sources, dialect);
  return entries.map(({ entry }, place) => {
    const { key, uid } = ids[place] as EntryId;
    return { key, fields: writeEntry(entry, sources[place], dialect, { uid, place }) };
  });
}

interface EntryId {
  /** What World Info files the entry under. */
  key: string;
  uid: unknown;
}

/** An entry keeps its id unless an earlier one has it, because SillyTavern would keep only one of the two. */
function assignIds(sources: (EntrySource | undefined)[], dialect: WrittenDialect): EntryId[] {
  const taken = new Set<string>();
  const kept = sources.map((source, place) => {
    if (!source) return undefined;
    const uid = toWorldInfo(source.fields, source.dialect).uid ?? asNumber(source.key) ?? place;
    const isNative = source.dialect === dialect;
    const key = (isNative && source.key) || asText(uid) || JSON.stringify(uid);
    if (taken.has(key) || !(isNative || /^\d{1,9}$/.test(key))) return undefined;
    taken.add(key);
    return { key, uid: isNative ? uid : Number(key) };
  });
  let next = 0;
  return kept.map((id) => {
    if (id) return id;
    while (taken.has(String(next))) next++;
    return { key: String(next), uid: next++ };
  });
}
