import type { Subscription } from "#contracts/push.ts";

export type Obstacle = "insecure" | "homeScreen" | "unsupported" | "denied";

/** What keeps this browser from taking notifications, if anything. */
export function findObstacle(): Obstacle | null {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad calls itself a Mac.
    const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
    return isIos ? "homeScreen" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

async function findSubscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** Whether the browser still has what the server knows of, under the server's present key. */
export async function isSubscribed(server: { endpoint: string | null; publicKey: string }): Promise<boolean> {
  const own = await findSubscription();
  if (own?.endpoint !== server.endpoint) return false;
  const key = String.fromCharCode(...new Uint8Array(own.options.applicationServerKey ?? new ArrayBuffer(0)));
  return key === atob(server.publicKey.replaceAll("-", "+").replaceAll("_", "/"));
}

/** Null when permission is not given. It must be called from a click. */
export async function subscribeBrowser(publicKey: string): Promise<Subscription | null> {
  if ((await Notification.requestPermission()) !== "granted") return null;
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be another account's, or under another key.
  await unsubscribeBrowser();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: publicKey,
  });
  return subscription.toJSON() as Subscription;
}

export async function unsubscribeBrowser(): Promise<void> {
  await (await findSubscription())?.unsubscribe();
}
