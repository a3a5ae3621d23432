import { WayfolkError } from "#contracts/errors.ts";
import { fromNow, type Platform, sleep } from "#platform";
import { leaseMs } from "../workflows/workflows.ts";
import { stoppedByUser } from "./generations.ts";

// Twice a second, so that a crash costs under a second of text even when a save is slow.
const beatMs = 500;

/**
 * Saves progress and renews the lease on every beat, and aborts the generation if it was stopped or taken over
 * from another process. Returns the function that ends the beats.
 */
export function holdLease(
  { db, clock, log }: Platform,
  workflowId: string,
  generation: AbortController,
  saveProgress: () => Promise<void> | undefined,
): () => Promise<void> {
  const released = new AbortController();

  async function beat(): Promise<void> {
    await saveProgress();
    const [lease] = await db.$queryRaw<{ stopRequested: boolean }[]>`
      UPDATE workflows SET "leaseUntil" = ${fromNow(clock, leaseMs)}::timestamptz
      WHERE id = ${workflowId}::uuid AND "leaseUntil" IS NOT NULL RETURNING "stopRequested"`;
    if (!lease) generation.abort(new WayfolkError("INTERRUPTED"));
    else if (lease.stopRequested) generation.abort(stoppedByUser);
  }

  const beating = (async () => {
    await sleep(clock, beatMs, released.signal);
    while (!released.signal.aborted) {
      const pause = sleep(clock, beatMs, released.signal);
      // The text is still in memory, so a database that is away for a moment need not end the reply.
      await beat().catch((error: unknown) => log.warn({ err: error, workflowId }, "could not save progress"));
      await pause;
    }
  })();

  return () => {
    released.abort();
    return beating;
  };
}
