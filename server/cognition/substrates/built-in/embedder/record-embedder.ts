import { existsSync } from "node:fs";
import PQueue from "p-queue";
import { toFailure } from "#contracts/errors.ts";
import { fromNow, type Platform, toWayfolkError } from "#platform";
import { openLead } from "../../lead.ts";
import { type Choice, readChoice } from "./choice.ts";
import { runtimeDirIn } from "./install-runtime.ts";
import { openModelProcess } from "./model-process.ts";
import { type ModelOnDisk, readNotice, writeNotice } from "./notice.ts";
import { prepareModel } from "./prepare-model.ts";
import { anyoneConsents, eraseOtherModels, readUnembedded, storeVectors } from "./stored-vectors.ts";

const maxTokens = 192;
const batchSize = 16;
/** A long backlog takes many calls, so that the caller's other work gets its turn. */
const batchesPerCall = 50;
const retryMs = 5 * 60_000;

/** Fetches the chosen model once someone has memory on, and gives records their vectors. */
export function openRecordEmbedder(platform: Platform) {
  const { pool, clock, log } = platform;
  const { dataDir } = platform.config;
  const modelProcess = openModelProcess(platform, "low");
  const lead = openLead(platform, "embedder");
  const calls = new PQueue({ concurrency: 1 });
  let onlyStoredKey: string | undefined;
  let crashed: { key: string; retryAt: Date } | undefined;

  async function noteFailure(choice: Choice, modelName: string, error: unknown): Promise<void> {
    log.warn({ err: error }, "memory's embedding model failed, and will be tried again");
    const failure = toFailure(toWayfolkError(error, "EMBEDDER_FAILED"));
    const failed = { choice: choice.id, modelName, failure, retryAt: fromNow(clock, retryMs).toISOString() };
    await writeNotice(dataDir, { inUse: (await readNotice(dataDir)).inUse, failed });
  }

  /** Turns to the chosen model if it can, and returns the one in use. */
  async function follow(choice: Choice, signal: AbortSignal): Promise<ModelOnDisk | undefined> {
    const { inUse: noted, fetching, failed } = await readNotice(dataDir);
    // An upgrade can pin a new runtime.
    const inUse = noted && existsSync(noted.dir) && existsSync(runtimeDirIn(dataDir)) ? noted : undefined;
    if (failed?.choice === choice.id && new Date(failed.retryAt) > clock.now()) return inUse;
    if (inUse?.choice === choice.id) {
      if (fetching || failed) await writeNotice(dataDir, { inUse });
      return inUse;
    }
    try {
      const model = await prepareModel(platform, choice, inUse, signal);
      // The vectors in use are given up only for a model that runs.
      await modelProcess.embed(model, { text: model.name, maxTokens });
      await writeNotice(dataDir, { inUse: { ...model, choice: choice.id } });
      return model;
    } catch (error) {
      if (!signal.aborted) await noteFailure(choice, choice.name, error);
      return inUse;
    }
  }

  /** Tells whether there may be more to do. */
  async function embedBatch(choice: Choice, model: ModelOnDisk, signal: AbortSignal): Promise<boolean> {
    if (crashed?.key === model.key && crashed.retryAt > clock.now()) return false;
    if (onlyStoredKey !== model.key) await eraseOtherModels(pool, model.key);
    onlyStoredKey = model.key;
    const records = await readUnembedded(pool, batchSize);
    const embedding = Promise.all(records.map(({ text }) => modelProcess.embed(model, { text, maxTokens })));
    const vectors = await embedding.catch(async (error: unknown) => {
      crashed = { key: model.key, retryAt: fromNow(clock, retryMs) };
      if (!signal.aborted) await noteFailure(choice, model.name, error);
      return [];
    });
    return vectors.length > 0 && (await storeVectors(pool, model.key, records, vectors)) > 0;
  }

  async function catchUp(signal: AbortSignal): Promise<void> {
    if (platform.config.embedder === "none" || signal.aborted) return;
    if (!(await anyoneConsents(pool)) || !(await lead.take())) return;
    const choice = await readChoice(platform);
    const model = await follow(choice, signal);
    for (let batch = 0; model && batch < batchesPerCall && !signal.aborted; batch++)
      if (!(await embedBatch(choice, model, signal))) return;
  }

  return {
    catchUp: (signal: AbortSignal) => calls.add(() => catchUp(signal)),
    /** Abort the calls first. */
    async close(): Promise<void> {
      await modelProcess.close();
      await calls.onIdle();
      lead.release();
    },
  };
}
