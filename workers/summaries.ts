import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** Apart from upkeep, which must never wait behind a slow model. */
export async function startSummaries({ platform, runtime }: Wayfolk) {
  const closing = new AbortController();
  const queue = await processQueue(platform, "summaries", 4, () =>
    runtime.chat.writeDueSummaries(closing.signal),
  );
  await queue.repeat("due", 5000, {});
  return {
    close(): Promise<void> {
      closing.abort();
      return queue.close();
    },
  };
}
