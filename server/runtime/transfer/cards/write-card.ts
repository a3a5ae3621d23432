import type { Soul } from "#contracts/soul.ts";
import type { CardFormat } from "#contracts/transfer.ts";
import type { JsonObject } from "../documents/json-object.ts";
import { parseJson } from "../documents/parse-document.ts";
import type { Book } from "../lorebooks/book-source.ts";
import { writeCharacterBook } from "../lorebooks/write-book.ts";
import { addMainIcon, addressAssets, dropMainIcon } from "./card-assets.ts";
import { setField } from "./card-fields.ts";
import { writeSoul } from "./card-soul.ts";
import { writeCharx } from "./charx.ts";
import { writePngCard } from "./png-card.ts";
import { findCardBook, worldOf } from "./read-card.ts";

export interface CardContent {
  soul: Soul;
  /** The card that the agent was imported from, as JSON text, and its files. */
  source?: string;
  files: Map<string, Uint8Array>;
  /** The card's own book comes first. */
  books: Book[];
  /** A PNG with no text chunks. */
  portrait: Uint8Array;
  portraitChanged: boolean;
}

export async function writeCard(content: CardContent, format: CardFormat): Promise<Uint8Array> {
  const { soul, source, files, books, portrait } = content;
  const card = writeSoul(source ? (parseJson(source) as JsonObject) : {}, soul);
  embedBooks(card, books);
  if (content.portraitChanged) dropMainIcon(card, files);
  if (format === "charx") await addMainIcon(card, files, portrait);
  await addressAssets(card, files, format);

  if (format === "png") return writePngCard(portrait, card, files);
  const document = Buffer.from(JSON.stringify(card, null, 2));
  return format === "charx" ? writeCharx(document, files) : document;
}

/** A card holds one book, so the others' entries join the first. The one that it names travels by itself. */
function embedBooks(card: JsonObject, [first, ...others]: Book[]): void {
  if (first) {
    const joined = [first, ...others.filter(({ name }) => name !== worldOf(card))];
    setField(
      card,
      "character_book",
      writeCharacterBook({ ...first, entries: joined.flatMap((book) => book.entries) }),
    );
  } else if (Object.keys(findCardBook(card)?.entries ?? {}).length > 0) {
    setField(card, "character_book", undefined);
  }
}
