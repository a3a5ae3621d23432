// A question needs a dozen arrays as long as a circle. Made anew each time, they keep the garbage collector busy.
let buffer = new ArrayBuffer(0);
let usedBytes = 0;

/** Gives up every array handed out so far. Ranking never awaits, so two questions cannot overlap. */
export function resetScratch(): void {
  if (usedBytes > buffer.byteLength) buffer = new ArrayBuffer(Math.ceil(usedBytes * 1.25));
  usedBytes = 0;
}

/** An array of zeros. */
export function scratch<Values extends Float32Array | Int32Array>(
  Kind: new (buffer: ArrayBuffer, offset: number, length: number) => Values,
  length: number,
): Values {
  const offset = usedBytes;
  usedBytes += 4 * length;
  if (usedBytes > buffer.byteLength) return new Kind(new ArrayBuffer(4 * length), 0, length);
  const values = new Kind(buffer, offset, length);
  values.fill(0);
  return values;
}
