/** Rounds values to a byte each. Every block of them has its own scale, by which a byte becomes a value again. */
export function quantize(values: Float32Array, blockSize: number) {
  const bytes = new Int8Array(values.length);
  const scales = new Float32Array(values.length / blockSize);
  for (let block = 0; block < scales.length; block++) {
    const [start, end] = [block * blockSize, (block + 1) * blockSize];
    let largest = Number.EPSILON;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0));
    const scale = largest / 127;
    for (let at = start; at < end; at++) bytes[at] = Math.round((values[at] ?? 0) / scale);
    scales[block] = scale;
  }
  return { bytes, scales };
}
