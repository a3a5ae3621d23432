import * as z from "zod";
import type { Graph } from "./graph.ts";
import type { Weights } from "./read-weights.ts";

export const bertConfigSchema = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  hidden_size: z.number(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  layer_norm_eps: z.number(),
});

export function buildBert(graph: Graph, weights: Weights, config: z.infer<typeof bertConfigSchema>): string {
  const linear = (input: string, name: string) =>
    graph.linear(input, weights(`${name}.weight`), weights(`${name}.bias`));
  const addAndNormalize = (one: string, other: string, name: string) =>
    graph.normalize(
      graph.apply("Add", [one, other]),
      config.layer_norm_eps,
      weights(`${name}.LayerNorm.weight`),
      weights(`${name}.LayerNorm.bias`),
    );

  const { shape, values } = weights("embeddings.position_embeddings.weight");
  const firstSegment = weights("embeddings.token_type_embeddings.weight").values;
  const positions = values.map((value, at) => value + (firstSegment[at % config.hidden_size] ?? 0));
  let states = addAndNormalize(
    graph.lookUp(weights("embeddings.word_embeddings.weight")),
    graph.cutToText(graph.constant(positions, shape), 0),
    "embeddings",
  );

  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const attended = graph.apply(
      "MultiHeadAttention",
      ["query", "key", "value"].map((part) => linear(states, `${layer}.attention.self.${part}`)),
      { num_heads: config.num_attention_heads },
    );
    const mixed = linear(attended, `${layer}.attention.output.dense`);
    states = addAndNormalize(states, mixed, `${layer}.attention.output`);
    const widened = graph.apply("Gelu", [linear(states, `${layer}.intermediate.dense`)]);
    states = addAndNormalize(states, linear(widened, `${layer}.output.dense`), `${layer}.output`);
  }
  return states;
}
