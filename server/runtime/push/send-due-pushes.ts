import { fromNow, sleep } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { postNotification } from "./post-notification.ts";
import { readNotification } from "./read-notification.ts";

interface Push {
  sessionId: string;
  messageId: string;
  attempts: number;
  expiresAt: Date;
}

const mostAtOnce = 100;
const lookAgainMs = 1000;
// If the worker dies, the push is due again after this.
const claimMs = 60_000;
const firstBackoffMs = 15_000;

export async function isPushDue({ db, clock }: RuntimeDeps): Promise<boolean> {
  return (await db.push.findFirst({ where: { dueAt: { lte: clock.now() } } })) !== null;
}

/** Sends side by side, one at a time to each browser, so that a slow service holds up only its own. */
export async function sendDuePushes(
  deps: RuntimeDeps,
  signal: AbortSignal,
  send: typeof fetch = deps.outbound.guarded,
): Promise<void> {
  const sending = new Map<string, Promise<void>>();
  try {
    while (!signal.aborted) {
      const roomMade = new AbortController();
      const busy = [...sending.keys()];
      for (const push of await claimDue(deps, busy)) {
        const sent = deliver(deps, send, push, signal)
          .catch((error: unknown) => deps.log.error({ err: error }, "a notification failed"))
          .finally(() => sending.delete(push.sessionId));
        sending.set(push.sessionId, sent);
      }
      if (sending.size === 0 && busy.length === 0) return;
      if (sending.size === 0) continue;
      await Promise.race([...sending.values(), sleep(deps.clock, lookAgainMs, roomMade.signal)]);
      roomMade.abort();
    }
  } finally {
    await Promise.all(sending.values());
  }
}

/** The oldest that are due, at most one for each browser. */
function claimDue({ db, clock }: RuntimeDeps, busySessionIds: string[]): Promise<Push[]> {
  const now = clock.now();
  return db.$queryRaw`
    UPDATE pushes SET "dueAt" = ${fromNow(clock, claimMs)}::timestamptz, attempts = attempts + 1
    WHERE "dueAt" <= ${now}::timestamptz AND ("sessionId", "messageId") IN (
      SELECT DISTINCT ON ("sessionId") "sessionId", "messageId" FROM (
        SELECT * FROM pushes WHERE "dueAt" <= ${now}::timestamptz AND "sessionId" <> ALL (${busySessionIds}::uuid[])
        ORDER BY "dueAt" LIMIT ${mostAtOnce - busySessionIds.length} FOR UPDATE SKIP LOCKED
      ) oldest ORDER BY "sessionId", "dueAt"
    )
    RETURNING "sessionId", "messageId", attempts, "expiresAt"`;
}

async function deliver(deps: RuntimeDeps, send: typeof fetch, push: Push, signal: AbortSignal) {
  const { db, clock, log } = deps;
  const { sessionId, messageId, attempts, expiresAt } = push;
  const where = { sessionId, messageId };
  const notification = expiresAt > clock.now() && (await readNotification(deps, push));
  if (notification) {
    const { endpoint } = notification;
    const answer = await postNotification(deps, send, notification, expiresAt, signal);
    if (answer.type === "later") {
      const dueAt = fromNow(clock, Math.max(answer.afterMs, firstBackoffMs * 2 ** (attempts - 1)));
      if (dueAt < expiresAt) return void (await db.push.updateMany({ where, data: { dueAt } }));
    }
    if (answer.type === "gone") await db.pushSubscription.deleteMany({ where: { sessionId, endpoint } });
    // The rest of the address is a secret of that browser's.
    if ("cause" in answer) {
      log.warn({ service: new URL(endpoint).host, cause: answer.cause }, "a notification was given up");
    }
  }
  await db.push.deleteMany({ where });
}
