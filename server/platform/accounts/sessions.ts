import { randomUUID } from "node:crypto";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { dayMs, fromNow } from "../clock.ts";
import { inAccount } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import type { Platform } from "../platform.ts";
import { matchesPassword } from "./passwords.ts";
import type { SignInThrottle } from "./sign-in-throttle.ts";
import { nameKeyOf, toAccount } from "./users.ts";

export const sessionLifetimeMs = 90 * dayMs;

/** Returns the new session's id. */
export async function signIn(
  { db, clock, throttle }: Platform & { throttle: SignInThrottle },
  name: string,
  password: string,
): Promise<string> {
  const nameKey = nameKeyOf(name);
  throttle.admit(nameKey);
  const user = await db.user.findUnique({ where: { nameKey } });
  if (!(await matchesPassword(password, user?.passwordHash)) || !user)
    throw new WayfolkError("WRONG_PASSWORD");
  throttle.forgive(nameKey);
  const session = await db.session.create({
    data: { id: randomUUID(), userId: user.id, expiresAt: fromNow(clock, sessionLifetimeMs) },
  });
  return session.id;
}

export async function signOut({ db, clock }: Platform, sessionId: string): Promise<void> {
  const session = await db.session.findUnique({ where: { id: sessionId } });
  if (!session) return;
  await inAccount(db, session.userId, async (tx) => {
    await tx.session.deleteMany({ where: { id: sessionId } });
    // Open event streams check their credentials again when the account changes.
    await announce(tx, clock, session.userId, [{ subject: "account", subjectId: session.userId }]);
  });
}

export async function findSessionAccount(
  { db, clock }: Platform,
  sessionId: string,
): Promise<Account | null> {
  const user = await db.user.findFirst({
    where: { sessions: { some: { id: sessionId, expiresAt: { gt: clock.now() } } } },
  });
  return user && toAccount(user);
}

export async function pruneExpired({ db, clock }: Platform): Promise<void> {
  const expired = { where: { expiresAt: { lt: clock.now() } } };
  await db.session.deleteMany(expired);
  await db.accountLink.deleteMany(expired);
}
