import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { encodeGguf, type Tensor } from "../../local-model/support/encode-gguf.ts";

export const checkpointFiles = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "model.safetensors",
];

const configSchema = z.object({
  model_type: z.literal("llama"),
  max_position_embeddings: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});
const tensorEntrySchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const ggufNames = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};
const tokenTypes = { normal: 1, control: 3 };

/** Converts a SmolLM2 checkpoint to a 32-bit GGUF file, which spares the tests Python and PyTorch. */
export async function convertToGguf(checkpointDir: string, name: string, ggufPath: string): Promise<void> {
  const readJson = async (file: string): Promise<unknown> =>
    JSON.parse(await readFile(path.join(checkpointDir, file), "utf8"));
  const config = configSchema.parse(await readJson("config.json"));
  const tokenizer = tokenizerSchema.parse(await readJson("tokenizer.json"));
  const template = z.object({ chat_template: z.string() }).parse(await readJson("tokenizer_config.json"));

  const tokens = Object.entries(tokenizer.model.vocab).sort(([, a], [, b]) => a - b);
  const controlIds = new Set(tokenizer.added_tokens.map(({ id }) => id));
  const metadata = {
    "general.architecture": "llama",
    "general.name": name,
    "llama.context_length": config.max_position_embeddings,
    "llama.embedding_length": config.hidden_size,
    "llama.feed_forward_length": config.intermediate_size,
    "llama.block_count": config.num_hidden_layers,
    "llama.attention.head_count": config.num_attention_heads,
    "llama.attention.head_count_kv": config.num_key_value_heads,
    "llama.attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
    "llama.rope.freq_base": { float: config.rope_theta },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": { strings: tokens.map(([text]) => text) },
    "tokenizer.ggml.token_type": {
      integers: tokens.map(([, id]) => (controlIds.has(id) ? tokenTypes.control : tokenTypes.normal)),
    },
    "tokenizer.ggml.merges": { strings: tokenizer.model.merges },
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": template.chat_template,
  };

  const tensors = readSafetensors(await readFile(path.join(checkpointDir, "model.safetensors"))).map(
    (tensor) => {
      const name = Object.entries(ggufNames).reduce(
        (name, [from, to]) => name.replace(from, to),
        tensor.name,
      );
      const isRotated = /attn_[qk]\./.test(name);
      const headSize = config.hidden_size / config.num_attention_heads;
      const values = isRotated
        ? interleaveHeadHalves(tensor.values, config.hidden_size, headSize)
        : tensor.values;
      return { name, shape: tensor.shape, values };
    },
  );
  await writeFile(ggufPath, encodeGguf(metadata, tensors));
}

function readSafetensors(file: Buffer): Tensor[] {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(file.toString("utf8", 8, dataStart)));
  return Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, entry]) => {
      const { shape, data_offsets } = tensorEntrySchema.parse(entry);
      const [start, end] = data_offsets;
      // A bfloat16 is the upper half of a float32.
      const bits = new Uint32Array((end - start) / 2).map(
        (_, index) => file.readUInt16LE(dataStart + start + index * 2) << 16,
      );
      return { name, shape, values: new Float32Array(bits.buffer) };
    });
}

/** Transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows. */
function interleaveHeadHalves(values: Float32Array, rowSize: number, headSize: number): Float32Array {
  const interleaved = new Float32Array(values.length);
  for (let row = 0; row < values.length / rowSize; row++) {
    const inHead = row % headSize;
    const source = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (headSize / 2);
    interleaved.set(values.subarray(source * rowSize, (source + 1) * rowSize), row * rowSize);
  }
  return interleaved;
}
