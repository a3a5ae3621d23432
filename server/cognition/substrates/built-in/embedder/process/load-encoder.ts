import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-common";

export interface EncoderFiles {
  runtimeDir: string;
  modelDir: string;
}

/** Gives a vector of length one. A longer text is read by its beginning and its end. */
export type Encode = (text: string, maxTokens: number) => Promise<Float32Array>;

// No tokenizer makes fewer tokens of ordinary text, and they are slow on a long one.
const charactersPerToken = 6;

/** Loads a model in the layout of Sentence Transformers. */
export async function loadEncoder({ runtimeDir, modelDir }: EncoderFiles): Promise<Encode> {
  const onnx: typeof Onnx = createRequire(path.join(runtimeDir, "package.json"))("onnxruntime-node");
  const firstOf = (...names: string[]) => names.map((name) => path.join(modelDir, name)).find(existsSync);
  const readJson = async (name: string) => {
    const file = firstOf(name);
    return file && JSON.parse(await readFile(file, "utf8"));
  };

  const modelFile = firstOf("model.onnx", "onnx/model.onnx");
  const vocabulary = await readJson("tokenizer.json");
  if (!modelFile || !vocabulary) throw new Error(`${modelDir} must hold model.onnx and tokenizer.json.`);
  const tokenizer = new Tokenizer(vocabulary, (await readJson("tokenizer_config.json")) ?? {});
  const poolsByFirstToken = Boolean((await readJson("1_Pooling/config.json"))?.pooling_mode_cls_token);
  // One thread, because the others would spin on cores that replies need.
  const session = await onnx.InferenceSession.create(modelFile, { intraOpNumThreads: 1 });

  return async (text, maxTokens) => {
    const excerpt = endsOf([...text], maxTokens * charactersPerToken).join("");
    const ids = endsOf(tokenizer.encode(excerpt).ids, maxTokens);
    const tensorOf = (values: number[]) => new onnx.Tensor("int64", values, [1, ids.length]);
    const inputs = session.inputNames.map((name) => [
      name,
      tensorOf(name === "input_ids" ? ids : ids.map(() => (name === "attention_mask" ? 1 : 0))),
    ]);
    const outputs = await session.run(Object.fromEntries(inputs));
    const { data, dims } =
      outputs.sentence_embedding ?? outputs.last_hidden_state ?? Object.values(outputs)[0] ?? {};
    if (!(data instanceof Float32Array)) throw new Error("The model's output is not a tensor of floats.");

    const pooled = new Float32Array(dims?.at(-1) ?? 0);
    for (let at = 0; at < (poolsByFirstToken ? pooled.length : data.length); at++)
      pooled[at % pooled.length] = (pooled[at % pooled.length] ?? 0) + (data[at] ?? 0);
    const norm = Math.hypot(...pooled) || 1;
    return pooled.map((value) => value / norm);
  };
}

function endsOf<Item>(items: Item[], count: number): Item[] {
  const headCount = Math.floor(count / 2);
  return items.length <= count ? items : [...items.slice(0, headCount), ...items.slice(headCount - count)];
}
