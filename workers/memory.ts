import type { Wayfolk } from "#compose";
import { processQueue } from "#platform";

/** A queue for each kind of work, so that replication never waits behind a model or a download. */
export async function startMemory({ platform, runtime, cognition }: Wayfolk) {
  const closing = new AbortController();
  const { signal } = closing;
  const { memory } = runtime;
  const consolidate = () => memory.reconcileBeliefs().then(() => memory.consolidateDue(signal));
  const [replication, learning, indexing, consolidation] = await Promise.all([
    processQueue(platform, "replication", 1, () => memory.replicateDue(signal)),
    processQueue(platform, "learning", 1, () => memory.learnDue(signal)),
    processQueue(platform, "indexing", 1, () => cognition.engine.catchUp(signal)),
    processQueue(platform, "consolidation", 4, consolidate),
  ]);
  replication.watch(cognition.isReplicationDue, {});
  learning.watch(memory.isLearningDue, {});
  await Promise.all([
    // For what Realm has invalidated, of which nothing here knows.
    replication.repeat("due", 30_000, {}),
    indexing.repeat("due", 5000, {}),
    consolidation.repeat("due", 10_000, {}),
  ]);
  const queues = [replication, learning, indexing, consolidation];
  return {
    async close(): Promise<void> {
      closing.abort();
      await Promise.all(queues.map((queue) => queue.close()));
    },
  };
}
