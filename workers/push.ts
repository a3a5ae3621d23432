import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** A queue of its own, because it waits on other people's servers. */
export async function startPush({ platform, runtime }: Wayfolk) {
  const closing = new AbortController();
  const queue = await processQueue(platform, "push", 1, () => runtime.push.sendDue(closing.signal));
  queue.watch(runtime.push.isDue, {});
  return {
    close(): Promise<void> {
      closing.abort();
      return queue.close();
    },
  };
}
