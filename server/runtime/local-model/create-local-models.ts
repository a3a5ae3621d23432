import { totalmem } from "node:os";
import path from "node:path";
import PQueue from "p-queue";
import { WayfolkError } from "#contracts/errors.ts";
import type { LocalModelSource, LocalModelStatus } from "#contracts/local-model.ts";
import { because } from "#contracts/reasons.ts";
import { configuredHubUrl, downloadFile, type Logger } from "#platform";
import { type CatalogModel, defaultCatalog, recommendModel } from "./catalog.ts";
import { inspectGguf } from "./inspect-gguf.ts";
import { installRuntime, runtimeDirIn } from "./install-runtime.ts";
import { createJobRunner } from "./job-runner.ts";
import type { Endpoint } from "./loaded-notice.ts";
import { openModelStore } from "./model-store.ts";
import { createSupervisor } from "./supervisor.ts";

export interface LocalModelsDeps {
  dataDir: string;
  log: Logger;
  hubUrl?: string;
  catalog?: readonly CatalogModel[];
  memoryBytes?: number;
  retryDelaysMs?: readonly number[];
  /** How long an unused model stays in memory. */
  idleMs?: number;
}

export interface LocalModels {
  status(): Promise<LocalModelStatus>;
  /** Starts installing, downloading and verifying, in place of any other job. `status` follows it. */
  prepare(source: LocalModelSource): Promise<void>;
  /** Keeps the partial download. */
  cancel(): Promise<void>;
  /** Frees a catalog model's disk space and memory. */
  remove(id: string): Promise<void>;
  /** Resolves once the model can serve. Ask before every request: the address changes with the process. */
  endpoint(model: string, contextTokens: number, signal?: AbortSignal): Promise<Endpoint>;
  close(): Promise<void>;
}

export function createLocalModels({
  dataDir,
  log,
  hubUrl = configuredHubUrl(),
  catalog = defaultCatalog,
  // A container's limit counts; without one this is zero or enormous.
  memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
  retryDelaysMs = [1000, 2000, 4000, 8000],
  idleMs = 30 * 60_000,
}: LocalModelsDeps): LocalModels {
  const runtimeDir = runtimeDirIn(dataDir);
  const store = openModelStore(path.join(dataDir, "local-model", "models"));
  const jobs = createJobRunner(log);
  const installs = new PQueue({ concurrency: 1 });
  const ensureRuntime = (signal: AbortSignal) => installs.add(() => installRuntime(runtimeDir, signal));
  const isDownloaded = async (id: string) => (await store.stateOf(id)).state === "ready";
  const noticeFile = path.join(dataDir, "local-model", "loaded.json");
  const supervisor = createSupervisor({ log, runtimeDir, noticeFile, idleMs, locate });

  function requireCatalogModel(id: string): CatalogModel {
    const model = catalog.find((candidate) => candidate.id === id);
    if (!model) throw new WayfolkError("NOT_FOUND", `The catalog has no model "${id}".`);
    return model;
  }

  async function locate(model: string, signal: AbortSignal): Promise<string> {
    const listed = catalog.find(({ id }) => id === model);
    if (listed && !(await isDownloaded(listed.id))) {
      throw new WayfolkError("LOCAL_MODEL_LOAD_FAILED", because("notDownloaded", { name: listed.name }));
    }
    const modelPath = listed ? store.pathOf(listed.id) : (await inspectGguf(model)).model;
    // An upgrade of Wayfolk can pin a new runtime under a route that already exists.
    await ensureRuntime(signal);
    return modelPath;
  }

  return {
    async status() {
      // Read first, so that a finished job never stands beside a file that is not yet ready.
      const job = jobs.current();
      const recommended = recommendModel(catalog, memoryBytes);
      const entries = catalog.map(async ({ repository: _repository, file: _file, ...shown }) => ({
        ...shown,
        recommended: shown.id === recommended?.id,
        ...(await store.stateOf(shown.id)),
      }));
      return { memoryBytes, catalog: await Promise.all(entries), job, loaded: supervisor.loaded() };
    },

    async prepare(source) {
      if (source.kind === "file") {
        const prepared = await inspectGguf(source.path);
        return jobs.start(source, ({ signal }) => ensureRuntime(signal).then(() => prepared));
      }
      const model = requireCatalogModel(source.id);
      jobs.start(source, async (watcher) => {
        await ensureRuntime(watcher.signal);
        if (!(await isDownloaded(model.id)))
          await downloadFile({ hubUrl, retryDelaysMs }, model, store.pathOf(model.id), watcher);
        return { model: model.id, name: model.name, contextTokens: model.contextTokens };
      });
    },

    cancel: jobs.cancel,

    async remove(id) {
      requireCatalogModel(id);
      const source = jobs.current()?.source;
      if (source?.kind === "catalog" && source.id === id) await jobs.cancel();
      await supervisor.unload(id);
      await store.remove(id);
    },

    endpoint: supervisor.endpoint,

    async close() {
      await Promise.all([jobs.cancel(), supervisor.close()]);
    },
  };
}
