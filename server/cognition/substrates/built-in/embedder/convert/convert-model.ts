import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { bertConfigSchema, buildBert } from "./bert.ts";
import { Graph } from "./graph.ts";
import { buildModernBert, modernBertConfigSchema } from "./modern-bert.ts";
import { readWeights } from "./read-weights.ts";

const configSchema = z.discriminatedUnion("model_type", [bertConfigSchema, modernBertConfigSchema]);

/**
 * Writes a publisher's weights as an 8-bit ONNX model. Every publisher offers safetensors, whereas their ONNX files
 * are missing, twice the size, or rounded for one kind of processor.
 */
export default async function convertModel({ dir, target }: { dir: string; target: string }): Promise<void> {
  const config = configSchema.parse(JSON.parse(await readFile(path.join(dir, "config.json"), "utf8")));
  const weights = await readWeights(path.join(dir, "model.safetensors"));
  const graph = new Graph();
  const states =
    config.model_type === "modernbert"
      ? buildModernBert(graph, weights, config)
      : buildBert(graph, weights, config);
  await writeFile(target, graph.toOnnx(states), { flush: true });
}
