import { WayfolkError } from "#contracts/errors.ts";
import { recordAudit } from "../audit/record-audit.ts";
import type { Clock } from "../clock.ts";
import { inAccount, type Transaction } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import type { Platform } from "../platform.ts";
import { hashPassword, matchesPassword } from "./passwords.ts";

/** Sets a password and signs out every browser but the one that asked. The caller holds the account's lock. */
export async function replacePassword(
  tx: Transaction,
  clock: Clock,
  userId: string,
  passwordHash: string,
  keptSessionId?: string,
): Promise<void> {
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
  { db, clock }: Platform,
  userId: string,
  sessionId: string,
  { current, next }: { current: string; next: string },
): Promise<void> {
  const user = await db.user.findUniqueOrThrow({ where: { id: userId } });
  if (!(await matchesPassword(current, user.passwordHash))) throw new WayfolkError("WRONG_PASSWORD");
  const passwordHash = await hashPassword(next);
  await inAccount(db, userId, (tx) => replacePassword(tx, clock, userId, passwordHash, sessionId));
}
