import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** A queue for each kind of work, so that replication never waits behind a model or a download. */
export async function startMemory({ platform, runtime, cognition }: Wayfolk) {
  const closing = new AbortController();
  const { signal } = closing;
  const { memory } = runtime;
  const work = [
    ["replication", 1, 2000, () => memory.replicateDue(signal)],
    ["learning", 1, 2000, () => memory.learnDue(signal)],
    ["indexing", 1, 2000, () => cognition.engine.catchUp(signal)],
    ["consolidation", 4, 5000, () => memory.reconcileBeliefs().then(() => memory.consolidateDue(signal))],
  ] as const;
  const queues = await Promise.all(
    work.map(async ([name, concurrency, everyMs, run]) => {
      const queue = await processQueue(platform, name, concurrency, run);
      await queue.repeat("due", everyMs, {});
      return queue;
    }),
  );
  return {
    async close(): Promise<void> {
      closing.abort();
      await Promise.all(queues.map((queue) => queue.close()));
    },
  };
}
