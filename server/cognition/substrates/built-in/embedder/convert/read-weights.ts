import { readFile } from "node:fs/promises";
import * as z from "zod";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

export type Weights = (name: string) => Weight;

const tensorSchema = z.object({
  dtype: z.enum(["F32", "BF16"]),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

/** Opens a safetensors file: the length of a JSON header, the header, and the tensors' bytes. */
export async function readWeights(file: string): Promise<Weights> {
  const bytes = await readFile(file);
  const headerEnd = 8 + Number(bytes.readBigUInt64LE());
  const header: Record<string, unknown> = JSON.parse(bytes.toString("utf8", 8, headerEnd));

  return (name) => {
    const { dtype, shape, data_offsets: offsets } = tensorSchema.parse(header[name]);
    // A copy, because the file does not align its tensors.
    const { buffer } = new Uint8Array(bytes.subarray(headerEnd + offsets[0], headerEnd + offsets[1]));
    return { shape, values: dtype === "F32" ? new Float32Array(buffer) : widened(new Uint16Array(buffer)) };
  };
}

/** A bfloat16 is the upper half of a float32. */
function widened(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves);
  for (let at = 0; at < words.length; at++) words[at] = (words[at] ?? 0) << 16;
  return new Float32Array(words.buffer);
}
