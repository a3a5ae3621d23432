import { WayfolkError } from "#contracts/errors.ts";
import { recordAudit } from "../audit/record-audit.ts";
import type { Clock } from "../clock.ts";
import { inAccount, type Transaction } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import type { Platform } from "../platform.ts";
import { hashPassword, matchesPassword } from "./passwords.ts";
import type { SignInThrottle } from "./sign-in-throttle.ts";

export type ThrottledPlatform = Platform & { throttle: SignInThrottle };

/** Checks a password, then runs `work` under the account's lock, unless the password was replaced in between. */
export async function withPassword<Result>(
  { db, throttle }: ThrottledPlatform,
  nameKey: string,
  password: string,
  work: (tx: Transaction, userId: string) => Promise<Result>,
): Promise<Result> {
  throttle.admit(nameKey);
  const user = await db.user.findUnique({ where: { nameKey } });
  if (!(await matchesPassword(password, user?.passwordHash)) || !user) {
    throw new WayfolkError("WRONG_PASSWORD");
  }
  throttle.forgive(nameKey);
  const { id, passwordHash } = user;
  return inAccount(db, id, async (tx) => {
    if (!(await tx.user.findUnique({ where: { id, passwordHash } })))
      throw new WayfolkError("WRONG_PASSWORD");
    return work(tx, id);
  });
}

/** Sets a password and signs out every browser but the one that asked. The caller holds the account's lock. */
export async function replacePassword(
  tx: Transaction,
  clock: Clock,
  userId: string,
  passwordHash: string,
  keptSessionId?: string,
): Promise<void> {
  // A reset takes an account back, so the tokens that the old password could have issued go with it.
  if (!keptSessionId)
    await tx.apiToken.deleteMany({ where: { userId, user: { passwordHash: { not: null } } } });
  await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await tx.session.deleteMany({ where: { userId, id: { not: keptSessionId } } });
  await tx.accountLink.deleteMany({ where: { userId } });
  await recordAudit(tx, clock, userId, {
    category: "governance",
    type: keptSessionId ? "account.password-changed" : "account.password-reset",
    causeId: userId,
    payload: {},
  });
  await announce(tx, clock, userId, [{ subject: "account", subjectId: userId }]);
}

export async function resetPassword(
  { db, clock }: Platform,
  userId: string,
  password: string,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await inAccount(db, userId, (tx) => replacePassword(tx, clock, userId, passwordHash));
}

export async function changePassword(
  platform: ThrottledPlatform,
  userId: string,
  sessionId: string,
  { current, next }: { current: string; next: string },
): Promise<void> {
  const { nameKey } = await platform.db.user.findUniqueOrThrow({ where: { id: userId } });
  await withPassword(platform, nameKey, current, async (tx, id) =>
    replacePassword(tx, platform.clock, id, await hashPassword(next), sessionId),
  );
}
