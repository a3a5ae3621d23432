import * as z from "zod";
import type { Graph } from "./graph.ts";
import type { Weight, Weights } from "./read-weights.ts";

export const modernBertConfigSchema = z.object({
  model_type: z.literal("modernbert"),
  hidden_activation: z.literal("silu"),
  hidden_size: z.number(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  norm_eps: z.number(),
  global_attn_every_n_layers: z.number(),
  global_rope_theta: z.number(),
  local_rope_theta: z.number(),
  local_attention: z.number(),
});

type Config = z.infer<typeof modernBertConfigSchema>;

const maxPositions = 512;

export function buildModernBert(graph: Graph, weights: Weights, config: Config): string {
  const normalize = (input: string, name: string) =>
    graph.normalize(input, config.norm_eps, weights(`${name}.weight`));
  const linears = (input: string, name: string, count: number) =>
    split(weights(`${name}.weight`), count).map((part) => graph.linear(input, part));
  const attendToAll = attention(graph, config, config.global_rope_theta, "");
  const attendNearby = attention(graph, config, config.local_rope_theta, windowMask(graph, config));

  let states = normalize(graph.lookUp(weights("embeddings.tok_embeddings.weight")), "embeddings.norm");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `layers.${index}`;
    const attend = index % config.global_attn_every_n_layers === 0 ? attendToAll : attendNearby;
    const normal = index === 0 ? states : normalize(states, `${layer}.attn_norm`);
    const attended = attend(linears(normal, `${layer}.attn.Wqkv`, 3));
    states = graph.apply("Add", [states, ...linears(attended, `${layer}.attn.Wo`, 1)]);

    const [widened = "", gate = ""] = linears(normalize(states, `${layer}.mlp_norm`), `${layer}.mlp.Wi`, 2);
    const activated = graph.apply("Mul", [widened, graph.apply("Sigmoid", [widened])]);
    const gated = graph.apply("Mul", [activated, gate]);
    states = graph.apply("Add", [states, ...linears(gated, `${layer}.mlp.Wo`, 1)]);
  }
  return normalize(states, "final_norm");
}

function attention(graph: Graph, config: Config, theta: number, mask: string) {
  const heads = { num_heads: config.num_attention_heads };
  const pairs = config.hidden_size / config.num_attention_heads / 2;
  const angles = Float32Array.from(
    { length: maxPositions * pairs },
    (_, at) => Math.floor(at / pairs) / theta ** ((at % pairs) / pairs),
  );
  const tables = [Math.cos, Math.sin].map((wave) => graph.constant(angles.map(wave), [maxPositions, pairs]));
  const rotated = (input: string) => graph.apply("RotaryEmbedding", [input, graph.integers(0), ...tables]);
  return ([query = "", key = "", value = ""]: string[]) =>
    graph.apply("MultiHeadAttention", [rotated(query), rotated(key), value, "", "", mask], heads);
}

function windowMask(graph: Graph, config: Config): string {
  const mask = Float32Array.from({ length: maxPositions ** 2 }, (_, at) => {
    const distance = Math.abs(Math.floor(at / maxPositions) - (at % maxPositions));
    return distance > config.local_attention / 2 ? -1e4 : 0;
  });
  return graph.cutToText(graph.constant(mask, [1, 1, maxPositions, maxPositions]), 2, 3);
}

/** The matrices that were stored one above another. */
function split({ shape: [rows = 0, columns = 0], values }: Weight, count: number): Weight[] {
  const size = values.length / count;
  return Array.from({ length: count }, (_, part) => ({
    shape: [rows / count, columns],
    values: values.subarray(part * size, (part + 1) * size),
  }));
}
