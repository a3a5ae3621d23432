import { WayfolkError } from "#contracts/errors.ts";
import { isLocal } from "#contracts/providers.ts";
import { type Platform, sha256 } from "#platform";
import type { Notification } from "./read-notification.ts";

export type Answer =
  | { type: "taken" | "gone" }
  | { type: "refused"; cause: string }
  | { type: "later"; cause: string; afterMs: number };

const patienceMs = 10_000;

/** One request to a browser's push service, as RFC 8030 has it. */
export async function postNotification(
  platform: Platform,
  send: typeof fetch,
  notification: Notification,
  expiresAt: Date,
  closing: AbortSignal,
): Promise<Answer> {
  const { clock } = platform;
  const request = await buildRequest(platform, notification, expiresAt);
  const deadline = new AbortController();
  const cancelDeadline = clock.after(patienceMs, () => deadline.abort());
  try {
    const signal = AbortSignal.any([closing, deadline.signal]);
    const response = await send(notification.endpoint, { ...request, redirect: "manual", signal });
    await response.body?.cancel().catch(() => {});
    return readAnswer(response, clock.now());
  } catch (error) {
    const { cause, message } = error as Error;
    if (cause instanceof WayfolkError) return { type: "refused", cause: cause.code };
    return { type: "later", cause: cause instanceof Error ? cause.message : message, afterMs: 0 };
  } finally {
    cancelDeadline();
  }
}

async function buildRequest(
  { config, secrets, clock }: Platform,
  { endpoint, p256dh, auth, payload }: Notification,
  expiresAt: Date,
): Promise<RequestInit> {
  // Loaded here so that only a worker with something to send pays for it.
  const { generateRequestDetails } = await import("web-push");
  const { method, headers, body } = generateRequestDetails(
    { endpoint, keys: { p256dh, auth } },
    JSON.stringify(payload),
    {
      vapidDetails: { ...secrets.vapid, subject: contactOf(config.publicUrl) },
      TTL: Math.max(0, Math.floor((expiresAt.getTime() - clock.now().getTime()) / 1000)),
      // Anything less waits until a sleeping phone wakes, and a plan has its time.
      urgency: "high",
      // A device that was offline gets only the newest of a conversation. The service can read this header.
      topic: sha256(auth + payload.path).slice(0, 32),
    },
  );
  return { method, headers, body: new Uint8Array(body) };
}

/** Apple's service refuses a contact that has no public domain. */
function contactOf(publicUrl: string | undefined): string {
  return publicUrl?.startsWith("https:") && !isLocal("custom", publicUrl)
    ? publicUrl
    : "mailto:wayfolk@example.com";
}

function readAnswer({ ok, status, headers }: Response, now: Date): Answer {
  if (ok) return { type: "taken" };
  if (status === 404 || status === 410) return { type: "gone" };
  const cause = `HTTP ${status}`;
  if (status !== 408 && status !== 429 && status < 500) return { type: "refused", cause };
  const retryAfter = headers.get("retry-after") ?? "";
  const afterMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - now.getTime() || 0;
  return { type: "later", cause, afterMs };
}
