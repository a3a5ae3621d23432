import { parse as parsePath } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import { type CardFormat, fileTooLarge } from "#contracts/transfer.ts";
import { isPng } from "../agents/portraits/without-text.ts";
import { isCard } from "./cards/card-fields.ts";
import type { CardFile } from "./cards/card-file.ts";
import { endsInZip, readCharx } from "./cards/charx.ts";
import { readPngCard } from "./cards/png-card.ts";
import { type ReadCard, readCard } from "./cards/read-card.ts";
import { fingerprint } from "./documents/fingerprint.ts";
import { asObject } from "./documents/json-object.ts";
import { parseDocument } from "./documents/parse-document.ts";
import { asBookName, findBook, type ReadBook, readBook } from "./lorebooks/read-book.ts";
import { respell } from "./respell.ts";

export type CardImport = ReadCard & { kind: "card"; format: CardFormat };
export type BookImport = ReadBook & { kind: "lorebook"; fingerprint: string };

/** Reads a card or a lorebook. `fileName` only names what has no name of its own. */
export async function readLibraryFile(bytes: Uint8Array, fileName: string): Promise<CardImport | BookImport> {
  const [format, file] = await unpack(bytes);
  if (file.document.length > limits.cardFileBytes) throw fileTooLarge();
  const document = asObject(respell(parseDocument(file.document)));
  const stem = asBookName(parsePath(fileName).name);

  const found = findBook(document);
  if (found) {
    // Cards name a World Info book by its file.
    const names = [asBookName(found.fields.name), stem];
    const name = (found.dialect === "worldInfo" ? names.toReversed() : names).find(Boolean) ?? "Lorebook";
    const book = readBook(found, name);
    // Empty books differ in nothing but their names.
    return {
      kind: "lorebook",
      ...book,
      fingerprint: fingerprint([document, book.entries.length === 0 && name]),
    };
  }
  if (isCard(document)) return { kind: "card", format, ...readCard(document, file, stem || "Unnamed") };
  throw new WayfolkError("BAD_CARD_FILE", because("neitherCardNorBook"));
}

async function unpack(bytes: Uint8Array): Promise<[CardFormat, CardFile]> {
  if (isPng(bytes)) return ["png", readPngCard(bytes)];
  // A look at the start alone, because file-type would search a zip for signs of an office document.
  const type = await fileTypeFromBuffer(bytes.subarray(0, 32));
  if (type?.ext === "zip" || (await endsInZip(bytes))) return ["charx", await readCharx(bytes)];
  if (type?.mime.startsWith("image/")) throw new WayfolkError("PLAIN_PICTURE");
  return ["json", { document: bytes, files: new Map() }];
}
