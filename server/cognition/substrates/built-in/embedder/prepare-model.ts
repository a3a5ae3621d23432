import { type EmbeddingModel, embeddingModels } from "#contracts/embedder.ts";
import { HubRefusal, type Platform } from "#platform";
import type { Choice } from "./choice.ts";
import { fetchModel } from "./fetch-model.ts";
import { installRuntime } from "./install-runtime.ts";
import { type ModelOnDisk, type Notice, writeNotice } from "./notice.ts";

/** Puts the runtime and the chosen model on disk, and tells of its progress. The model in use serves meanwhile. */
export async function prepareModel(
  { config: { dataDir }, log }: Platform,
  choice: Choice,
  inUse: Notice["inUse"],
  signal: AbortSignal,
): Promise<ModelOnDisk> {
  let told = Promise.resolve();
  function tell(modelName: string, doneBytes: number, totalBytes: number): void {
    const notice = { inUse, fetching: { modelName, doneBytes: Math.min(doneBytes, totalBytes), totalBytes } };
    // A full disk fails the download too, which reports it.
    told = told.then(() => writeNotice(dataDir, notice)).catch(() => {});
  }

  function fetchAndTell(model: EmbeddingModel): Promise<ModelOnDisk> {
    let toldPercent = -1;
    const report = (doneBytes: number) => {
      const percent = Math.floor((100 * doneBytes) / model.sizeBytes);
      if (percent > toldPercent) tell(model.name, doneBytes, model.sizeBytes);
      toldPercent = Math.max(percent, toldPercent);
    };
    return fetchModel(dataDir, model, report, signal);
  }

  try {
    tell(choice.name, 0, 0);
    await installRuntime(dataDir, signal);
    if ("folder" in choice) return { key: choice.id, name: choice.name, dir: choice.folder };
    return await fetchAndTell(choice.model).catch((error: unknown) => {
      // A mirror may hold only the best-known models.
      const [defaultModel, standIn] = embeddingModels;
      if (!(error instanceof HubRefusal) || choice.model !== defaultModel) throw error;
      log.warn({ err: error }, `the hub refused ${defaultModel.name}, so ${standIn.name} is tried`);
      return fetchAndTell(standIn);
    });
  } finally {
    await told;
  }
}
