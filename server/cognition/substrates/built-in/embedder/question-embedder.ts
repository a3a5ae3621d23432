import { LRUCache } from "lru-cache";
import { fromNow, type Platform, sleep } from "#platform";
import { openModelProcess } from "./model-process.ts";
import { readNotice } from "./notice.ts";

export interface Embedding {
  modelKey: string;
  vector: Int8Array;
}

const maxTokens = 64;
/** A reply does not wait for the model to load. */
const patienceMs = 300;
const restAfterCrashMs = 60_000;

/** Embeds what is asked. Whatever goes wrong, the answer is only that there is no vector. */
export function openQuestionEmbedder(platform: Platform) {
  const { config, clock, log } = platform;
  const modelProcess = openModelProcess(platform, "normal");
  // A swipe asks the same again, and so does each further round of one recall.
  const recent = new LRUCache<string, Int8Array>({ max: 200 });
  let restUntil = new Date(0);
  let isClosed = false;

  async function embed(text: string): Promise<Embedding | undefined> {
    if (config.embedder === "none" || clock.now() < restUntil) return undefined;
    const { inUse } = await readNotice(config.dataDir);
    if (!inUse) return undefined;
    try {
      const asked = `${inUse.key} ${text}`;
      const vector = recent.get(asked) ?? (await modelProcess.embed(inUse, { text, maxTokens }));
      recent.set(asked, vector);
      return { modelKey: inUse.key, vector };
    } catch (error) {
      if (!isClosed) log.warn({ err: error }, "memory is recalled by words alone for a minute");
      restUntil = fromNow(clock, restAfterCrashMs);
      return undefined;
    }
  }

  return {
    async embedPromptly(text: string): Promise<Embedding | undefined> {
      const answered = new AbortController();
      const impatience = sleep(clock, patienceMs, answered.signal).then(() => undefined);
      return Promise.race([embed(text), impatience]).finally(() => answered.abort());
    },
    /** Resolves with the key of the model, once that is loaded. */
    async warm(): Promise<string | undefined> {
      const embedding = await embed("");
      // The next warming must reach the process too.
      if (embedding) recent.delete(`${embedding.modelKey} `);
      return embedding?.modelKey;
    },
    close(): Promise<void> {
      isClosed = true;
      return modelProcess.close();
    },
  };
}
