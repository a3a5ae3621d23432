import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** Apart from upkeep, which must never wait behind a slow model. */
export async function startGrowth({ platform, runtime }: Wayfolk) {
  const closing = new AbortController();
  const queue = await processQueue(platform, "growth", 1, () => runtime.growth.reviewDue(closing.signal));
  await queue.repeat("due", 300_000, {});
  return {
    close(): Promise<void> {
      closing.abort();
      return queue.close();
    },
  };
}
