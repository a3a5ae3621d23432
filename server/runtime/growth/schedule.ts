import { dayMs, fromNow } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

// After a look that asked no model, or a model that failed.
const lookAgainMs = 6 * 3_600_000;

/** Two workers may choose the same agent, and the condition on the update lets one of them have it. */
export async function claimDueAgent({ db, clock }: RuntimeDeps) {
  const now = clock.now();
  const [claimed] = await db.$queryRaw<{ agentId: string; evidenceHash: string | null }[]>`
    INSERT INTO growth_schedules ("agentId", "reviewAt")
    SELECT id, ${fromNow(clock, lookAgainMs)}::timestamptz FROM agent_snapshots a
    WHERE soul->'growth'->'traits'->0 IS NOT NULL AND "ownerId" IS NOT NULL AND "retiredAt" IS NULL
      AND NOT EXISTS (SELECT FROM growth_schedules WHERE "agentId" = a.id AND "reviewAt" > ${now}::timestamptz)
    LIMIT 1
    ON CONFLICT ("agentId") DO UPDATE SET "reviewAt" = excluded."reviewAt"
      WHERE growth_schedules."reviewAt" <= ${now}::timestamptz
    RETURNING "agentId", "evidenceHash"`;
  return claimed;
}

export async function noteReview(
  { db, clock }: RuntimeDeps,
  agentId: string,
  evidenceHash: string,
  everyDays: number,
) {
  const schedule = { evidenceHash, reviewAt: fromNow(clock, everyDays * dayMs) };
  await db.growthSchedule.upsert({ where: { agentId }, create: { agentId, ...schedule }, update: schedule });
}

/** A new contract does not wait out the period of the old one. */
export async function reschedule({ db, clock }: RuntimeDeps, agentId: string): Promise<void> {
  await db.growthSchedule.updateMany({ where: { agentId }, data: { reviewAt: clock.now() } });
}
