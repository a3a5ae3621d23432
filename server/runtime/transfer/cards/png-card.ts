import { inflateSync } from "node:zlib";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import type { JsonObject } from "../documents/json-object.ts";
import { type CardFile, holdsTooManyFiles, refuseEscapingPath, unpacksTooFar } from "./card-file.ts";
import { appendChunks, type Chunk, readTextChunks } from "./png-chunks.ts";

/** The first of these that a picture has wins. NovelAI keeps a lorebook under the last. */
const documentKeywords = ["ccv3", "chara", "naidata"];
const assetKeyword = /^chara-ext-asset_:?/i;

const keywordOf = ({ data }: Chunk) => data.toString("latin1", 0, data.indexOf(0));

/** Looks for a keyword after a chunk's type, so that a damaged picture is no error. */
export function holdsCard(png: Uint8Array): boolean {
  return /(tEXt|zTXt|iTXt)(chara|ccv3)\0/i.test(Buffer.from(png).toString("latin1"));
}

export function readPngCard(png: Uint8Array): CardFile {
  const chunks = [...readTextChunks(png).take(limits.cardFiles + 1)];
  if (chunks.length > limits.cardFiles) throw holdsTooManyFiles();
  const [card] = documentKeywords.flatMap((keyword) =>
    chunks.filter((chunk) => keywordOf(chunk).toLowerCase() === keyword),
  );
  if (!card) throw new WayfolkError("PLAIN_PICTURE");

  let room = limits.unpackedBytes;
  function read(chunk: Chunk): string {
    const text = textOf(chunk, room);
    room -= text.length;
    if (room <= 0) throw unpacksTooFar();
    return text.toString("latin1");
  }

  const payload = read(card);
  if (payload.startsWith("rcc||")) throw new WayfolkError("CARD_ENCRYPTED");
  const files = new Map<string, Uint8Array>();
  for (const asset of chunks.filter((chunk) => assetKeyword.test(keywordOf(chunk)))) {
    const path = keywordOf(asset).replace(assetKeyword, "");
    refuseEscapingPath(path);
    files.set(path, Buffer.from(read(asset), "base64"));
  }
  const document = Buffer.from(payload, /^\s*\{/.test(payload) ? "latin1" : "base64");
  return { document, files, picture: png };
}

function textOf({ type, data }: Chunk, room: number): Buffer {
  const start = data.indexOf(0) + 1;
  if (type === "tEXt") return data.subarray(start);
  if (type === "zTXt") return inflate(data.subarray(start + 1), room);
  // A compression flag and method, then a language and a translated keyword that each end in NUL.
  const text = data.subarray(data.indexOf(0, data.indexOf(0, start + 2) + 1) + 1);
  return data[start] === 1 ? inflate(text, room) : text;
}

function inflate(compressed: Buffer, room: number): Buffer {
  try {
    return inflateSync(compressed, { maxOutputLength: room, chunkSize: 256 * 1024 });
  } catch (error) {
    if (error instanceof RangeError) throw unpacksTooFar();
    throw new WayfolkError("BAD_CARD_FILE", because("pngBadText"));
  }
}

/** A chunk's keyword is at most 79 Latin-1 characters, and the prefix takes 17. */
export function fitsPngChunk(path: string): boolean {
  return /^[\x20-\x7e]{1,62}$/.test(path);
}

/** `png` has no text chunks, so nothing of another card is left in it. */
export function writePngCard(png: Uint8Array, card: JsonObject, files: Map<string, Uint8Array>): Buffer {
  const chunk = (keyword: string, content: Uint8Array): Chunk => ({
    type: "tEXt",
    data: Buffer.from(`${keyword}\0${Buffer.from(content).toString("base64")}`, "latin1"),
  });
  const asV2 = { ...card, spec: "chara_card_v2", spec_version: "2.0" };
  return appendChunks(png, [
    chunk("chara", Buffer.from(JSON.stringify(asV2))),
    chunk("ccv3", Buffer.from(JSON.stringify(card))),
    ...[...files]
      .filter(([path]) => fitsPngChunk(path))
      .map(([path, content]) => chunk(`chara-ext-asset_:${path}`, content)),
  ]);
}
