import type { Falling } from "#cognition";
import type { Withdrawal } from "#contracts/memory.ts";
import { lockAccounts, recordAudit, type Transaction } from "#platform";
import { findApprovalsOf, withdrawApprovals } from "../actions/withdraw-approvals.ts";
import type { RuntimeDeps } from "../deps.ts";
import { eraseDerived } from "../life/sources.ts";
import { forgetMessages } from "./forget-messages.ts";

export interface WithdrawalRequest<Result> {
  withdrawal: Withdrawal;
  /** Whoever asked for it, or what brought it about. */
  causeId: string;
  /** An account to lock even if none of its records falls. */
  actorId?: string;
  findFall(tx: Transaction): Promise<Falling[]>;
  /** Records whose words their users may still read. */
  keptIds?: string[];
  /** A record that stays, and whose present words `finish` replaces. */
  rewordedId?: string;
  /** Runs in the same transaction. */
  finish?(tx: Transaction, fall: Falling[]): Promise<Result>;
}

/**
 * The one way in which a record is withdrawn. One transaction marks it and all that derives from it, so once this
 * has returned no process serves any of them. The worker then tells Realm.
 */
export async function withdraw<Result = void>(deps: RuntimeDeps, request: WithdrawalRequest<Result>) {
  const { db, clock, cognition } = deps;
  const { withdrawal, causeId, actorId } = request;
  const userIds = new Set(actorId ? [actorId] : []);
  for (;;) {
    const done = await db.$transaction(async (tx) => {
      await lockAccounts(tx, userIds);
      const fall = await request.findFall(tx);
      const goneIds = fall.map(({ id }) => id).concat(request.rewordedId ?? []);
      const approvals = await findApprovalsOf(tx, goneIds);
      const unlocked = [...fall, ...approvals].filter(({ userId }) => !userIds.has(userId));
      for (const { userId } of unlocked) userIds.add(userId);
      if (unlocked.length > 0) return undefined;

      await cognition.withdraw(tx, fall, withdrawal, request.keptIds);
      // A deletion takes its own messages out of summaries, and has no say over what was said elsewhere.
      const messageIds = withdrawal === "deleted" ? [] : fall.flatMap(({ messageId }) => messageId ?? []);
      await forgetMessages(tx, messageIds);
      await eraseDerived(tx, { messageIds, memoryIds: goneIds });
      await withdrawApprovals(tx, clock, approvals);
      for (const [userId, own] of Map.groupBy(fall, (falling) => falling.userId)) {
        const payload = { memoryIds: own.map(({ id }) => id) };
        await recordAudit(tx, clock, userId, {
          category: "memory",
          type: `memory.${withdrawal}`,
          causeId,
          payload,
        });
      }
      return { fall, result: await request.finish?.(tx, fall) };
    });
    if (done) return done;
  }
}
