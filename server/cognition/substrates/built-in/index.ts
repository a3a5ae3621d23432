import { Piscina } from "piscina";
import type { EmbedderStatus } from "#contracts/embedder.ts";
import type { Platform } from "#platform";
import type { Substrate } from "../substrate.ts";
import { type ModelOnDisk, readNotice } from "./embedder/notice.ts";
import { openQuestionEmbedder } from "./embedder/question-embedder.ts";
import { isKeepingUp, readStatus } from "./embedder/read-status.ts";
import { openRecordEmbedder } from "./embedder/record-embedder.ts";
import { gistOf } from "./search/gist.ts";
import type { RankTask, ThreadSettings, WarmTask } from "./search/thread.ts";

export interface BuiltInSubstrate extends Substrate {
  /** The same in every process. */
  status(): Promise<EmbedderStatus>;
  isKeepingUp(): Promise<boolean>;
  modelInUse(): Promise<ModelOnDisk | undefined>;
}

const idleMs = 60 * 60_000;

/** `maxBytes` bounds the indexes that this process holds. */
export function openBuiltInSubstrate(platform: Platform, { maxBytes = 512e6 } = {}): BuiltInSubstrate {
  const { config, log } = platform;
  const questions = openQuestionEmbedder(platform);
  const records = openRecordEmbedder(platform);
  const closing = new AbortController();
  // One thread holds every index. If it dies, the next question starts another.
  const thread = new Piscina({
    filename: new URL("./search/thread.ts", import.meta.url).href,
    workerData: { databaseUrl: config.databaseUrl, maxBytes, idleMs } satisfies ThreadSettings,
    minThreads: 0,
    maxThreads: 1,
    concurrentTasksPerWorker: 1000,
    idleTimeout: idleMs,
    atomics: "disabled",
  });
  thread.on("error", (error) => log.warn({ err: error }, "memory's search thread failed"));

  async function load(task: WarmTask): Promise<void> {
    if (closing.signal.aborted) return;
    await thread
      .run(task, { name: "warm" })
      .catch((error) => log.debug({ err: error }, "a circle did not load"));
  }

  return {
    async rank(question) {
      if (question.circles.length === 0) return [];
      const embedding = await questions.embedPromptly(gistOf(question));
      closing.signal.throwIfAborted();
      return thread.run({ question, ...embedding } satisfies RankTask, { name: "rank" });
    },

    warm(circles) {
      void load({ circles });
      void questions.warm().then((modelKey) => load({ circles, modelKey }));
    },

    catchUp: (signal) => records.catchUp(AbortSignal.any([signal, closing.signal])),
    status: () => readStatus(platform),
    isKeepingUp: () => isKeepingUp(platform),
    modelInUse: async () =>
      config.embedder === "none" ? undefined : (await readNotice(config.dataDir)).inUse,

    async close() {
      closing.abort();
      await Promise.all([thread.destroy(), questions.close(), records.close()]);
    },
  };
}
