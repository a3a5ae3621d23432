import { randomUUID } from "node:crypto";
import { dayMs, fromNow } from "../clock.ts";
import { inAccount } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import type { User } from "../generated/client.ts";
import type { Platform } from "../platform.ts";
import { type ThrottledPlatform, withPassword } from "./credentials.ts";
import { nameKeyOf, toAccount } from "./users.ts";

export const sessionLifetimeMs = 90 * dayMs;

/** Returns the new session's id. */
export function signIn(platform: ThrottledPlatform, name: string, password: string): Promise<string> {
  return withPassword(platform, nameKeyOf(name), password, async (tx, userId) => {
    const expiresAt = fromNow(platform.clock, sessionLifetimeMs);
    return (await tx.session.create({ data: { id: randomUUID(), userId, expiresAt } })).id;
  });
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

export async function findSessionAccount({ db, clock }: Platform, sessionId: string) {
  const [found] = await db.$queryRaw<(User & { expiresAt: Date })[]>`
    SELECT users.*, "expiresAt" FROM sessions JOIN users ON users.id = "userId"
    WHERE sessions.id = ${sessionId}::uuid AND "expiresAt" > ${clock.now()}::timestamptz`;
  return found ? { account: toAccount(found), expiresAt: found.expiresAt } : null;
}

export async function pruneExpired({ db, clock }: Platform): Promise<void> {
  const expired = { where: { expiresAt: { lt: clock.now() } } };
  await db.session.deleteMany(expired);
  await db.accountLink.deleteMany(expired);
}
