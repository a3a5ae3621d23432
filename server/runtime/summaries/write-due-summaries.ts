import { WayfolkError } from "#contracts/errors.ts";
import { fromNow } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { CapReached } from "../spending/cap-reached.ts";
import { writeSummary } from "./write-summary.ts";

// Swipes and edits come in bursts, and a local model serves one request at a time. So it waits for a pause.
const pauseMs = 20_000;
// If the worker dies, the summary is due again after this.
const claimMs = 30 * 60_000;

/** Writes the summaries that are due, for users who are not in the middle of something. */
export async function writeDueSummaries(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  const { db, clock, log } = deps;
  while (!signal.aborted) {
    const claimedUntil = fromNow(clock, claimMs);
    const [due] = await db.$queryRaw<{ id: string; summaryThrough: number }[]>`
      UPDATE conversation_anchors SET "summaryDueAt" = ${claimedUntil}::timestamptz
      WHERE id = (
        SELECT id FROM conversation_anchors c
        WHERE "summaryDueAt" <= ${clock.now()}::timestamptz AND "deletedAt" IS NULL
          AND NOT EXISTS (
            SELECT FROM conversation_anchors
            WHERE "userId" = c."userId" AND "updatedAt" > ${fromNow(clock, -pauseMs)}::timestamptz
              AND "updatedAt" <= ${clock.now()}::timestamptz
          )
          AND NOT EXISTS (SELECT FROM workflows WHERE "leaseUntil" IS NOT NULL AND "userId" = c."userId")
        ORDER BY "summaryDueAt" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
      )
      RETURNING id, "summaryThrough"`;
    if (!due) return;
    let dueAgainAt: Date | null = null;
    await writeSummary(deps, due.id, due.summaryThrough, signal).catch((error: unknown) => {
      if (error instanceof CapReached) dueAgainAt = error.resetsAt;
      // A model's failure is in the audit, and the conversation's next turn asks again.
      if (!signal.aborted && !(error instanceof WayfolkError)) log.error({ err: error }, "a summary failed");
    });
    await db.conversationAnchor.updateMany({
      where: { id: due.id, summaryDueAt: claimedUntil },
      data: { summaryDueAt: signal.aborted ? clock.now() : dueAgainAt },
    });
  }
}
