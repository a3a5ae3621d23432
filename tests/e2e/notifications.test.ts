import { createECDH, randomUUID } from "node:crypto";
import { expectAccessible } from "./support/accessibility.ts";
import { startConversation } from "./support/conversations.ts";
import { expect, giveSession, test } from "./support/fixtures.ts";
import { visit } from "./support/visit.ts";

/** Runs in the page. A real subscription would be made with Google. */
function standInForPushService(p256dh: string) {
  let subscription = null;
  PushManager.prototype.getSubscription = async () => subscription;
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    const endpoint = "https://push.test/device";
    subscription = {
      endpoint,
      options: { applicationServerKey: Uint8Array.fromBase64(key, { alphabet: "base64url" }).buffer },
      toJSON: () => ({ endpoint, keys: { p256dh, auth: "A".repeat(22) } }),
    };
    return subscription;
  };
}

test("notifications are turned on, and shown unless their conversation is in view", async ({
  page,
  context,
  product,
  user,
}) => {
  const [open, other] = [await startConversation(user), await startConversation(user)];
  const unreadIn = async (conversationId: string) =>
    (await user.api.chat.thread.query({ conversationId })).conversations[0].unread;
  for (const conversationId of [open, other]) {
    await user.api.chat.send.mutate({ id: randomUUID(), conversationId, parentId: null, text: "Hello" });
    await expect.poll(() => unreadIn(conversationId)).toBe(1);
  }
  await context.grantPermissions(["notifications"]);
  await page.addInitScript(standInForPushService, createECDH("prime256v1").generateKeys("base64url"));
  await visit(page, "/settings/notifications");
  await page.getByRole("button", { name: "Turn on" }).click();
  await expect(page.getByText("On for this device")).toBeVisible();
  expect(await user.api.push.status.query()).toMatchObject({ endpoint: "https://push.test/device" });
  await expectAccessible(page);

  const devtools = await context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", resolve),
  );
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId }] = (await registered).registrations;
  const push = (conversationId: string, body: string) =>
    devtools.send("ServiceWorker.deliverPushMessage", {
      origin: product.url,
      registrationId,
      data: JSON.stringify({ title: "Mira", body, path: `/chat/${conversationId}` }),
    });
  const shown = () =>
    page.evaluate(async () =>
      (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body }) => body),
    );

  await page.locator(`a[href="/chat/${open}"]`).click();
  await expect.poll(() => unreadIn(open)).toBe(0);
  await push(open, "In view");
  await push(other, "Good luck today.");
  await expect.poll(shown).toEqual(["Good luck today."]);
});

test("the page says why notifications cannot be had, and the app can be put on a Home Screen", async ({
  page,
  context,
  product,
  user,
}) => {
  const onLan = product.url.replace("127.0.0.1", "wayfolk.test");
  await giveSession(context, onLan, user);
  await visit(page, `${onLan}/settings/notifications`);
  await expect(page.getByText("Notifications need HTTPS")).toBeVisible();

  await context.grantPermissions([], { origin: product.url });
  await visit(page, "/settings/notifications");
  await expect(page.getByText("Blocked in this browser")).toBeVisible();
  const manifest = await page.request.get(await page.locator("link[rel=manifest]").getAttribute("href"));
  expect(await manifest.json()).toMatchObject({ display: "standalone" });
});
