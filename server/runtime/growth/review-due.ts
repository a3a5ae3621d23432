import { WayfolkError } from "#contracts/errors.ts";
import { fromNow, toAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { reviewSoul } from "./review-soul.ts";

// After a look that asked no model, or a model that failed.
const lookAgainMs = 6 * 3_600_000;

/** Two workers may choose the same agent, and the condition on the update lets one of them have it. */
async function claimDueAgent({ db, clock }: RuntimeDeps) {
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

/** The instance's own agents have no owner to pay for it, so they are reviewed only when an admin asks. */
export async function reviewDue(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  const { db, log } = deps;
  while (!signal.aborted) {
    const due = await claimDueAgent(deps);
    if (!due) return;
    try {
      const agent = await db.agentSnapshot.findUnique({
        where: { id: due.agentId },
        select: { ownerId: true },
      });
      const owner = agent?.ownerId && (await db.user.findUnique({ where: { id: agent.ownerId } }));
      if (!owner) continue;
      const account = toAccount(owner);
      await reviewSoul(deps, account, { ...due, locale: account.locale ?? "en" }, signal);
    } catch (error) {
      // A refusal means that it is not time, and a model's failure is in the audit.
      if (!(error instanceof WayfolkError || signal.aborted)) log.error({ err: error }, "a review failed");
    }
  }
}
