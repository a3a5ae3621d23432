import { crc32 } from "node:zlib";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";

// The usual packages allocate whatever length a chunk claims, up to 4 GB, and copy it a byte at a time.

export interface Chunk {
  type: string;
  data: Buffer;
}

const signatureBytes = 8;

export function* readTextChunks(bytes: Uint8Array): Generator<Chunk> {
  const png = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = signatureBytes, type = ""; type !== "IEND"; ) {
    const end = at + 4 <= png.length ? at + 8 + png.readUInt32BE(at) : Infinity;
    if (end + 4 > png.length) throw new WayfolkError("BAD_CARD_FILE", because("pngCutShort"));
    type = png.toString("latin1", at + 4, at + 8);
    if (["tEXt", "zTXt", "iTXt"].includes(type)) {
      if (crc32(png.subarray(at + 4, end)) !== png.readUInt32BE(end)) {
        throw new WayfolkError("BAD_CARD_FILE", because("pngBadChecksum"));
      }
      yield { type, data: png.subarray(at + 8, end) };
    }
    at = end + 4;
  }
}

export function appendChunks(png: Uint8Array, chunks: Chunk[]): Buffer {
  const end = encode({ type: "IEND", data: Buffer.alloc(0) });
  const body = end.equals(png.subarray(-end.length)) ? png.subarray(0, -end.length) : png;
  return Buffer.concat([body, ...chunks.map(encode), end]);
}

function encode({ type, data }: Chunk): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, "latin1");
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}
