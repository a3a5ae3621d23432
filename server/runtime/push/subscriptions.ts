import { ECDH } from "node:crypto";
import { WayfolkError } from "#contracts/errors.ts";
import type { Subscription } from "#contracts/push.ts";
import { inAccount, type Platform } from "#platform";

/** For one user. One more ends the oldest. */
const mostSubscriptions = 10;

/** `endpoint` is null while this session takes no notifications. */
export async function readPushStatus({ db, secrets }: Platform, sessionId: string) {
  const row = await db.pushSubscription.findUnique({ where: { sessionId } });
  return { publicKey: secrets.vapid.publicKey, endpoint: row?.endpoint ?? null };
}

export function subscribe(
  { db, clock }: Platform,
  userId: string,
  sessionId: string,
  { endpoint, keys }: Subscription,
): Promise<void> {
  requireOnCurve(keys.p256dh);
  return inAccount(db, userId, async (tx) => {
    if (!(await tx.session.count({ where: { id: sessionId } }))) throw new WayfolkError("NOT_SIGNED_IN");
    const others = await tx.pushSubscription.findMany({
      where: { userId, sessionId: { not: sessionId }, endpoint: { not: endpoint } },
      orderBy: { createdAt: "desc" },
      take: mostSubscriptions - 1,
    });
    const kept = others.map((other) => other.sessionId);
    await tx.pushSubscription.deleteMany({ where: { userId, sessionId: { notIn: kept } } });
    await tx.pushSubscription.createMany({
      data: [{ sessionId, userId, endpoint, ...keys, createdAt: clock.now() }],
    });
  });
}

export async function unsubscribe({ db }: Platform, sessionId: string): Promise<void> {
  await db.pushSubscription.deleteMany({ where: { sessionId } });
}

function requireOnCurve(publicKey: string): void {
  try {
    ECDH.convertKey(publicKey, "prime256v1", "base64url");
  } catch {
    throw new WayfolkError("BAD_INPUT", "keys.p256dh is not a P-256 public key.");
  }
}
