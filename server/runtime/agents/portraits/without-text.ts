const signature = Buffer.from("89504e470d0a1a0a", "hex");

export const isPng = (bytes: Uint8Array) => signature.equals(bytes.subarray(0, signature.length));

/** A PNG less its text chunks, which is where a card hides. Its pixels and any animation stay as they are. */
export function withoutText(bytes: Uint8Array): Buffer {
  const png = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const kept = Buffer.allocUnsafe(png.length);
  let length = signature.copy(kept);
  for (let at = length, type = ""; type !== "IEND" && at + 12 <= png.length; ) {
    const end = at + 12 + png.readUInt32BE(at);
    type = png.toString("latin1", at + 4, at + 8);
    if (!["tEXt", "zTXt", "iTXt"].includes(type)) length += png.copy(kept, length, at, end);
    at = end;
  }
  return kept.subarray(0, length);
}
