// The embedding model's own process, so that a crash in native code ends nothing else.
import { quantize } from "../quantize.ts";
import { loadEncoder } from "./load-encoder.ts";
import { ordinaryLines } from "./ordinary-lines.ts";

/** Each is answered with a vector, in order. */
export interface EmbedOrder {
  text: string;
  maxTokens: number;
}

async function load() {
  const [runtimeDir = "", modelDir = ""] = process.argv.slice(2);
  const encode = await loadEncoder({ runtimeDir, modelDir });
  const samples = await Array.fromAsync(ordinaryLines, (line) => encode(line, 64));
  // Measured from here, unrelated texts have a cosine near zero whatever the model, and signs tell vectors apart.
  const centre = Float32Array.from(
    samples[0] ?? [],
    (_, at) => samples.reduce((sum, sample) => sum + (sample[at] ?? 0), 0) / samples.length,
  );
  return async ({ text, maxTokens }: EmbedOrder) => {
    // A text that the tokenizer rejects gets an empty vector, and does not hold up those behind it.
    const vector = await encode(text, maxTokens).catch(() => centre);
    return quantize(
      vector.map((value, at) => value - (centre[at] ?? 0)),
      vector.length,
    ).bytes;
  };
}

const loaded = load().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
let answered: Promise<unknown> = loaded;
process.on("message", (order: EmbedOrder) => {
  answered = answered.then(async () => process.send?.(await (await loaded)(order)));
});
process.on("disconnect", () => process.exit());
