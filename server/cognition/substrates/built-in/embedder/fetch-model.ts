import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import path from "node:path";
import { Piscina } from "piscina";
import type { EmbeddingModel } from "#contracts/embedder.ts";
import { configuredHubUrl, downloadFile, sizeOf } from "#platform";
import type { ModelOnDisk } from "./notice.ts";

const weightsFile = "model.safetensors";
const files = [
  "config.json",
  "1_Pooling/config.json",
  "tokenizer_config.json",
  "tokenizer.json",
  weightsFile,
];

/** Downloads a catalog model from its publisher and converts it, unless that has been done. */
export async function fetchModel(
  dataDir: string,
  { id, name, repository }: EmbeddingModel,
  report: (doneBytes: number) => void,
  signal: AbortSignal,
): Promise<ModelOnDisk> {
  const dir = path.join(dataDir, "embedder", "models", id);
  const converted = path.join(dir, "model.onnx");
  if (existsSync(converted)) return { key: id, name, dir };

  const hub = { hubUrl: configuredHubUrl(), retryDelaysMs: [1000, 4000] };
  let earlierBytes = 0;
  for (const file of files) {
    const target = path.join(dir, file);
    if (!existsSync(target)) {
      await downloadFile(hub, { repository, file }, target, {
        signal,
        report: ({ phase, doneBytes }) => phase === "downloading" && report(earlierBytes + doneBytes),
      });
    }
    earlierBytes += await sizeOf(target);
  }

  const thread = new Piscina({
    filename: new URL("./convert/convert-model.ts", import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
  });
  await thread.run({ dir, target: `${converted}.part` }, { signal }).finally(() => thread.destroy());
  await rename(`${converted}.part`, converted);
  await rm(path.join(dir, weightsFile));
  return { key: id, name, dir };
}
