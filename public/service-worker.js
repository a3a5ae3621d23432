// Shows notifications. It handles no requests and caches nothing.
// A window's `url` is the one it was loaded with, so which conversation it shows now cannot be read here.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  // An open window may hold a form that is not saved.
  event.waitUntil(self.clients.openWindow(event.notification.data.path));
});

async function show({ title, body, path }) {
  // Safari ends a subscription after three pushes that show nothing.
  const maySkip = /Chrome|Firefox/.test(navigator.userAgent);
  if (maySkip && (await isInView(path).catch(() => false))) return;
  const options = { body, tag: path, renotify: true, icon: "/icon-192.png", data: { path } };
  await self.registration.showNotification(title, options);
}

/** A window that shows a conversation marks it read at once. */
async function isInView(path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (!windows.some(({ visibilityState }) => visibilityState === "visible")) return false;
  const query = new URLSearchParams({ input: JSON.stringify({ conversationId: path.split("/").at(-1) }) });
  const response = await fetch(`/api/trpc/chat.thread?${query}`, { signal: AbortSignal.timeout(3000) });
  return (await response.json()).result.data.conversations[0].unread === 0;
}
