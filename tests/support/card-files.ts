// Builds and opens card files without any of the product's code, so that each side checks the other.
import { crc32, deflateSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import sharp from "sharp";

type Content = string | Uint8Array | object;

export function bytesOf(content: Content): Buffer {
  if (typeof content === "string" || content instanceof Uint8Array) return Buffer.from(content);
  return Buffer.from(JSON.stringify(content));
}

export const v2Card = (data: object) => ({ spec: "chara_card_v2", spec_version: "2.0", data });
export const v3Card = (data: object) => ({ spec: "chara_card_v3", spec_version: "3.0", data });

export const worldInfo = (entries: object[]) => ({
  entries: Object.fromEntries(entries.map((entry, uid) => [uid, { uid, ...entry }])),
});

export function picture(colour = "red", format: "png" | "jpeg" | "webp" = "png"): Promise<Buffer> {
  const create = { width: 8, height: 8, channels: 3, background: colour } as const;
  return sharp({ create }).toFormat(format).toBuffer();
}

/** Which of red, green and blue a picture has the most of. */
export async function colourOf(bytes: Uint8Array) {
  const pixel = [...(await sharp(bytes).raw().toBuffer()).subarray(0, 3)];
  return ["red", "green", "blue"][pixel.indexOf(Math.max(...pixel))];
}

export function chunk(type: string, ...parts: Content[]): Buffer {
  const body = Buffer.concat([type, ...parts].map(bytesOf));
  const [length, sum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(body.length - 4);
  sum.writeUInt32BE(crc32(body));
  return Buffer.concat([length, body, sum]);
}

export const textKinds = ["tEXt", "zTXt", "iTXt", "compressed iTXt"] as const;

export function textChunk(keyword: string, content: Content, kind: (typeof textKinds)[number] = "tEXt") {
  const text = bytesOf(content).toString("base64");
  if (kind === "tEXt") return chunk(kind, `${keyword}\0`, text);
  if (kind === "zTXt") return chunk(kind, `${keyword}\0\0`, deflateSync(text));
  if (kind === "iTXt") return chunk(kind, `${keyword}\0\0\0en\0Card\0`, text);
  return chunk("iTXt", `${keyword}\0\x01\0\0\0`, deflateSync(text));
}

export async function pngWith(chunks: Buffer[], colour?: string): Promise<Buffer> {
  const png = await picture(colour);
  return Buffer.concat([png.subarray(0, -12), ...chunks, png.subarray(-12)]);
}

export const pngCard = (card: object, colour?: string) => pngWith([textChunk("chara", card)], colour);

/** The keyword and decoded content of each `tEXt` chunk. It throws on a wrong checksum. */
export function pngTexts(png: Buffer): [keyword: string, content: Buffer][] {
  const texts: [string, Buffer][] = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const body = png.subarray(at + 4, at + 8 + png.readUInt32BE(at));
    if (crc32(body) !== png.readUInt32BE(at + 4 + body.length)) throw new Error("a checksum is wrong");
    if (body.toString("latin1", 0, 4) !== "tEXt") continue;
    const [keyword, text] = body.toString("latin1", 4).split("\0");
    texts.push([keyword, Buffer.from(text, "base64")]);
  }
  return texts;
}

export async function zipOf(files: Record<string, Content>, options = {}): Promise<Buffer> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, ...options });
  for (const [path, content] of Object.entries(files)) {
    await zip.add(path, new Uint8ArrayReader(bytesOf(content)));
  }
  return Buffer.from(await zip.close());
}

export async function unzip(zip: Uint8Array): Promise<Record<string, Buffer>> {
  const files: Record<string, Buffer> = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(zip), { checkCrc32: true }).getEntries()) {
    if (!entry.directory) files[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  }
  return files;
}

/** The card that an export of any format holds. */
export async function cardIn(file: Buffer, format: string) {
  if (format === "json") return JSON.parse(String(file));
  if (format === "charx") return JSON.parse(String((await unzip(file))["card.json"]));
  return JSON.parse(String(new Map(pngTexts(file)).get("ccv3")));
}
