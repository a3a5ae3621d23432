import { WayfolkError } from "#contracts/errors.ts";
import { toAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { reviewSoul } from "./review-soul.ts";
import { claimDueAgent } from "./schedule.ts";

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
