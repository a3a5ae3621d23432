import type { EmbedderStatus } from "#contracts/embedder.ts";
import type { Platform } from "#platform";
import { readChoice } from "./choice.ts";
import { readNotice } from "./notice.ts";
import { anyoneConsents, countVectors, readUnembedded } from "./stored-vectors.ts";

export async function readStatus(platform: Platform): Promise<EmbedderStatus> {
  const { config, pool } = platform;
  if (config.embedder === "none") return { state: "off", cause: "setting" };
  if (!(await anyoneConsents(pool))) return { state: "off", cause: "unused" };
  const [choice, { inUse, fetching, failed }] = await Promise.all([
    readChoice(platform),
    readNotice(config.dataDir),
  ]);
  if (failed?.choice === choice.id) {
    return { state: "failed", modelName: failed.modelName, failure: failed.failure, retryAt: failed.retryAt };
  }
  if (inUse?.choice !== choice.id) {
    return { state: "fetching", modelName: choice.name, doneBytes: 0, totalBytes: 0, ...fetching };
  }
  const { done, total } = await countVectors(pool, inUse.key);
  return done < total
    ? { state: "embedding", modelName: inUse.name, done, total }
    : { state: "ready", modelName: inUse.name };
}

// The last few turns are always a moment behind.
const slack = 16;

/** Whether some model serves all but the newest records. Unlike the status, it costs the same however many there are. */
export async function isKeepingUp({ config, pool }: Platform): Promise<boolean> {
  if (config.embedder === "none" || !(await readNotice(config.dataDir)).inUse) return false;
  return (await readUnembedded(pool, slack + 1)).length <= slack;
}
