import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { createLogger } from "#platform";
import {
  type CatalogModel,
  createLocalModels,
  type LocalModels,
  type LocalModelsDeps,
} from "../../../server/runtime/local-model/index.ts";
import { runtimeDirIn } from "../../../server/runtime/local-model/install-runtime.ts";

export function catalogModel(id: string): CatalogModel {
  return {
    id,
    name: `Model ${id}`,
    publisher: "Publisher",
    licence: "MIT",
    repository: `publisher/${id}`,
    file: `${id}.gguf`,
    sizeBytes: 1,
    memoryBytes: 1,
    contextTokens: 2048,
  };
}

export async function temporaryDir(): Promise<string> {
  const dir = await mkdtemp(path.join(tmpdir(), "wayfolk-local-model-"));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

/** An empty folder stands where the runtime would be, so that nothing is installed. */
export async function dataDirWithEmptyRuntime(): Promise<string> {
  const dataDir = await temporaryDir();
  await mkdir(runtimeDirIn(dataDir), { recursive: true });
  return dataDir;
}

export function openLocalModels(deps: Omit<LocalModelsDeps, "log">): LocalModels {
  const models = createLocalModels({ log: createLogger("silent"), retryDelaysMs: [1, 1], ...deps });
  onTestFinished(() => models.close());
  return models;
}

export function endOfJob(models: LocalModels, timeout = 10_000) {
  return vi.waitUntil(
    async () => {
      const { job } = await models.status();
      return job?.state === "running" ? undefined : job;
    },
    { timeout, interval: 10 },
  );
}
