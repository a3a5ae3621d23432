import { hash } from "node:crypto";
import type { Soul } from "#contracts/soul.ts";
import { isPng, withoutText } from "../../agents/portraits/without-text.ts";
import { fingerprint } from "../documents/fingerprint.ts";
import { asObject, type JsonObject, setValueAt, valueAt } from "../documents/json-object.ts";
import { asBookName, findBook, type ReadBook, readBook } from "../lorebooks/read-book.ts";
import { readMainIcon } from "./card-assets.ts";
import { dataOf } from "./card-fields.ts";
import type { CardFile } from "./card-file.ts";
import { readSoul } from "./card-soul.ts";
import { holdsCard } from "./png-card.ts";

export interface ReadCard {
  fingerprint: string;
  source: string;
  soul: Soul;
  book?: ReadBook;
  /** The name of a lorebook that the card asks for and does not hold. */
  world?: string;
  /** Set when the book that it holds is a copy of the one that it asks for. */
  holdsWorld: boolean;
  files: Map<string, Uint8Array>;
  picture?: Uint8Array;
}

const withoutCard = (picture: Uint8Array) => (isPng(picture) ? withoutText(picture) : picture);

/** SillyTavern rewrites these in a card that is merely used. */
const bookkeeping = ["chat", "fav", "avatar", "create_date", "data.extensions.fav"];

function withoutBookkeeping(card: JsonObject): JsonObject {
  const rest = { ...card };
  for (const path of bookkeeping) setValueAt(rest, path, undefined);
  return rest;
}

export function findCardBook(card: JsonObject) {
  const book = dataOf(card).character_book;
  return findBook(Array.isArray(book) ? { entries: book } : asObject(book));
}

export function worldOf(card: JsonObject): string {
  return asBookName(valueAt(dataOf(card), "extensions.world"));
}

export function readCard(card: JsonObject, file: CardFile, fallbackName: string): ReadCard {
  const soul = readSoul(card, fallbackName);
  const world = worldOf(card);
  const found = findCardBook(card);
  const book = found && readBook(found, asBookName(found.fields.name) || world || soul.name);
  const holdsBook = book !== undefined && book.entries.length > 0;
  const holdsWorld = holdsBook && book.name === world;

  const { files } = file;
  const icon = readMainIcon(card, files);
  // An icon is often an older PNG card.
  if (icon.path && icon.bytes && holdsCard(icon.bytes)) files.set(icon.path, withoutCard(icon.bytes));
  // SillyTavern shows a PNG card's own picture. The JPEG before a zip is only a small copy of the icon.
  const shown = file.picture && isPng(file.picture) ? file.picture : (icon.bytes ?? file.picture);
  const picture = shown && withoutCard(shown);

  const hashes = Object.fromEntries([...files].map(([path, bytes]) => [path, hash("sha256", bytes)]));
  return {
    fingerprint: fingerprint([withoutBookkeeping(card), hashes, picture && hash("sha256", picture)]),
    source: JSON.stringify(card),
    soul,
    book: holdsBook ? book : undefined,
    world: world && !holdsWorld ? world : undefined,
    holdsWorld,
    files,
    picture,
  };
}
