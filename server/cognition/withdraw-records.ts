import type { Withdrawal } from "#contracts/memory.ts";
import { announce, type Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import type { Falling } from "./find-fall.ts";
import { idsOf } from "./records.ts";
import { startVersion } from "./versions.ts";

/**
 * Withdraws records for good, and erases their words but for those in `keptIds`, which their users may still read.
 * The caller holds the lock of every account concerned.
 */
export async function withdrawRecords(
  deps: CognitionDeps,
  tx: Transaction,
  fall: Falling[],
  withdrawal: Withdrawal,
  keptIds: string[] = [],
): Promise<void> {
  const fresh = await tx.memory.findMany({
    where: { id: { in: idsOf(fall) }, withdrawnAt: null },
    select: { id: true },
  });
  await tx.$executeRaw`
    UPDATE memories m SET
      "withdrawnAt" = coalesce("withdrawnAt", ${deps.clock.now()}::timestamptz),
      withdrawal = coalesce(withdrawal, ${withdrawal}::"Withdrawal"),
      silenced = falling.silenced AND ("withdrawnAt" IS NULL OR m.silenced),
      traces = coalesce(falling.traces, m.traces),
      text = CASE WHEN m.id = ANY(${keptIds}::uuid[]) THEN text ELSE '' END,
      claim = m.id, days = '[]', belief = NULL, pinned = false, unreviewed = false, unmined = false, candidate = false
    FROM jsonb_to_recordset(${JSON.stringify(fall)}::text::jsonb) AS falling(id uuid, silenced boolean, traces text[])
    WHERE m.id = falling.id`;
  await startVersion(deps, tx, idsOf(fresh), "invalidate");
  for (const [userId, own] of Map.groupBy(fall, (falling) => falling.userId)) {
    const agentIds = [...new Set(own.map(({ agentId }) => agentId))];
    await announce(
      tx,
      deps.clock,
      userId,
      agentIds.map((subjectId) => ({ subject: "memory", subjectId })),
    );
  }
}

/** Lets messages be learnt again whose records went only because their user started afresh. */
export async function releaseMessages(_: CognitionDeps, tx: Transaction, ids: string[]): Promise<void> {
  await tx.memory.updateMany({
    where: { id: { in: ids }, withdrawal: "deleted" },
    data: { messageId: null, exchange: null },
  });
}
