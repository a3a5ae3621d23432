import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** A hook is late by as much as this before anyone looks. */
const watchMs = 500;

/** Life shares no queue with Chat or with the work that follows from it. */
export async function startLife({ platform, runtime }: Wayfolk) {
  // A worker that starts has often lost a predecessor, whose hooks need not wait for the next sweep.
  await runtime.chat.recoverWorkflows();
  const closing = new AbortController();
  const queue = await processQueue(platform, "life", 1, () => runtime.life.runDue(closing.signal));
  queue.watch(runtime.life.isDue, {}, watchMs);
  return {
    close(): Promise<void> {
      closing.abort();
      return queue.close();
    },
  };
}
