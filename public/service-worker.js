// Shows notifications. It handles no requests and caches nothing.

self.addEventListener("install", () => self.skipWaiting());
// Only a window that it controls can be sent to a conversation.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openChat(event.notification.data.path));
});

const listWindows = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });
const isAt = (client, path) => new URL(client.url).pathname === path;

async function show({ title, body, path }) {
  const inView = (await listWindows()).some((each) => each.visibilityState === "visible" && isAt(each, path));
  // Safari ends a subscription after three pushes that show nothing.
  const mustShow = !/Chrome|Firefox/.test(navigator.userAgent);
  if (inView && !mustShow) return;
  const options = { body, tag: path, renotify: true, icon: "/icon-192.png", data: { path } };
  await self.registration.showNotification(title, options);
}

async function openChat(path) {
  const windows = await listWindows();
  const there = windows.find((each) => isAt(each, path));
  if (there) return there.focus();
  // Another screen may hold a form that is not saved. A chat keeps its draft.
  const chat = windows.find((each) => new URL(each.url).pathname.startsWith("/chat"));
  const reused = await chat
    ?.focus()
    .then((focused) => focused.navigate(path))
    .catch(() => null);
  return reused ?? self.clients.openWindow(path);
}
