import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { runtimeDirIn } from "../../../server/cognition/substrates/built-in/embedder/install-runtime.ts";

/** The words of a row mean the same to the scripted model, which knows no others. */
const meanings = [["[UNK]"], ["crash"], ["cat", "kitten"], ["boat", "dinghy"]];
const dimensions = 128;

/** Stands where ONNX Runtime would be, so that nothing is installed. Each meaning is an axis, and "crash" kills it. */
const runtime = `
  exports.Tensor = class { constructor(type, data) { this.data = data; } };
  exports.InferenceSession = { create: async () => ({
    inputNames: ["input_ids"],
    async run({ input_ids: { data: ids } }) {
      if (ids.includes(1)) process.kill(process.pid, "SIGKILL");
      const data = new Float32Array(${dimensions});
      for (const id of ids) data[id] = id === 0 ? 0.01 : 1;
      return { sentence_embedding: { data, dims: [1, ${dimensions}] } };
    },
  }) };`;

export async function installScriptedRuntime(dataDir: string) {
  const dir = path.join(runtimeDirIn(dataDir), "node_modules", "onnxruntime-node");
  await mkdir(dir, { recursive: true });
  await writeFile(path.join(dir, "index.js"), runtime);
}

export const tokenizer = JSON.stringify({
  added_tokens: [],
  normalizer: { type: "Lowercase" },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: null,
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(meanings.flatMap((words, id) => words.map((word) => [word, id]))),
  },
});

/** An encoder with no layers, as a publisher would store it. */
function publishedFiles() {
  const tables = ["word", "position", "token_type"].map((name) => `embeddings.${name}_embeddings.weight`);
  const tensor = { dtype: "F32", shape: [1, dimensions], data_offsets: [0, 4 * dimensions] };
  const names = [...tables, "embeddings.LayerNorm.weight", "embeddings.LayerNorm.bias"];
  const header = Buffer.from(JSON.stringify(Object.fromEntries(names.map((name) => [name, tensor]))));
  const headerLength = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  const sizes = {
    hidden_size: dimensions,
    num_hidden_layers: 0,
    num_attention_heads: 1,
    layer_norm_eps: 1e-12,
  };
  return {
    "config.json": JSON.stringify({ model_type: "bert", hidden_act: "gelu", ...sizes }),
    "1_Pooling/config.json": "{}",
    "tokenizer_config.json": "{}",
    "tokenizer.json": tokenizer,
    "model.safetensors": Buffer.concat([headerLength, header, Buffer.alloc(4 * dimensions)]),
  };
}

/** A mirror of the hub that holds the same small model under every name. */
export async function startMirror() {
  const files = publishedFiles();
  const mirror = { refused: [] as string[], requests: 0, weightsSent: Promise.resolve() };
  const server = createServer(async (request, response) => {
    mirror.requests++;
    const [repository, name] = request.url.slice(1).split("/resolve/main/");
    if (mirror.refused.includes(repository)) return response.writeHead(403).end();
    const content = Buffer.from(files[name]);
    const isWeights = name === "model.safetensors";
    const gitObject = Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);
    const etag = isWeights ? hash("sha256", content) : hash("sha1", gitObject);
    if (isWeights) await mirror.weightsSent;
    response.writeHead(200, { etag, "content-length": content.length }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return mirror;
}
