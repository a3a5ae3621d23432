import type { LorebookSettings, LoreEntry } from "#contracts/lore.ts";
import type { JsonObject } from "../documents/json-object.ts";
import type { Dialect } from "./dialects.ts";

/** A book as it is stored. Each `source` is what its file said, as JSON text, or null for what was made here. */
export interface Book {
  name: string;
  settings: LorebookSettings;
  source: string | null;
  entries: { entry: LoreEntry; source: string | null }[];
}

export interface BookSource {
  dialect: Dialect;
  /** The name that it was imported under. */
  name: string;
  /** All but the entries. */
  fields: JsonObject;
  /** Set where `fields` holds a second copy of the entries, which is only good until they change. */
  entriesFingerprint?: string;
}

export interface EntrySource {
  dialect: Dialect;
  /** What it was filed under, where entries are an object. */
  key?: string;
  fields: JsonObject;
}
