import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { compose } from "#compose";
import { queuePush } from "../../server/runtime/push/queue-push.ts";
import { startPush } from "../../workers/push.ts";
import { startChatInstance } from "../support/chat-instance.ts";
import { eventually } from "../support/eventually.ts";
import { openChat, password } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { signIn } from "../support/sign-in.ts";
import { startPushService } from "./push-service.ts";

const instance = await startChatInstance();
const { wayfolk, model, clock } = instance;
const service = await startPushService();
afterAll(service.close);
const { signal } = new AbortController();
const status =
  (code: number, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end();

function sendDue(afterMs = 3000) {
  clock.advance(afterMs);
  return wayfolk.runtime.push.sendDue(signal, service.send);
}

async function subscribe(api) {
  const device = service.addDevice((await api.push.status()).publicKey);
  await api.push.subscribe(device.subscription);
  return device;
}

async function join() {
  const user = await instance.signUp(randomUUID());
  return {
    ...user,
    device: await subscribe(user.api),
    async signInAgain() {
      const { cookie } = await signIn(instance.url, user.account.name, password);
      return instance.apiWith({ cookie });
    },
    /** An unread message from Mira, in a new conversation, of which the user is to be told. */
    async receive(text = "Good luck today.") {
      const chat = await openChat(user.api);
      model.script((call) => call.say(text).finish());
      const { id: messageId } = await chat.say("Hello");
      await queuePush(wayfolk.platform.db, clock, { userId: user.account.id, messageId });
      return { ...chat, messageId };
    },
  };
}

test("each of a user's browsers is told once, in plain words that only it can read", async () => {
  const [user, other] = [await join(), await join()];
  const second = await subscribe(await user.signInAgain());
  const { conversationId } = await user.receive("*waves* Good <b>luck</b>\n\ntoday. {{comment: unseen}}");
  await Promise.all([sendDue(), sendDue(0)]);
  await sendDue(120_000);
  const shown = [{ title: "Mira", body: "waves Good luck today.", path: `/chat/${conversationId}` }];
  expect([user.device.shown, second.shown, other.device.shown]).toEqual([shown, shown, []]);
  const [{ headers, body }] = user.device.requests;
  expect(JSON.stringify(headers) + body).not.toMatch(new RegExp(`Mira|luck|${conversationId.slice(0, 8)}`));
  expect(headers.topic).toMatch(/^[\w-]{32}$/);
});

test.for(["祝你面试顺利。", "👩‍👩‍👧‍👦", '\u0001"'])("a long message of %j fits a push", async (text) => {
  const user = await join();
  await user.receive(text.repeat(2000));
  await sendDue();
  const [{ body }] = user.device.shown;
  expect(body.startsWith(text) && body.endsWith("…") && body.isWellFormed()).toBe(true);
});

test("nothing is sent of a message that was read, answered or deleted meanwhile", async () => {
  const user = await join();
  await user.api.chat.markRead({ conversationId: (await user.receive()).conversationId });
  await (await user.receive()).say("Thanks");
  const { messageId } = await user.receive();
  await user.api.chat.deleteMessages({ id: randomUUID(), messageId, scope: "message" });
  await user.api.chat.delete({ conversationId: (await user.receive()).conversationId });
  await sendDue();
  expect(user.device.requests).toEqual([]);
  clock.advance(120_000);
  expect(await wayfolk.runtime.push.isDue()).toBe(false);
});

test("a subscription ends when it is turned off, and with its session", async () => {
  const user = await join();
  const [off, kept] = [await user.signInAgain(), await user.signInAgain()];
  const devices = [user.device, await subscribe(off), await subscribe(kept)];
  await user.receive();
  await off.push.unsubscribe();
  expect(await off.push.status()).toMatchObject({ endpoint: null });
  await kept.account.changePassword({ current: password, next: `${password}!` });
  await sendDue();
  expect(devices.map(({ requests }) => requests.length)).toEqual([0, 0, 1]);
});

test.for([404, 410])("a subscription ends when its service answers %i", async (code) => {
  const user = await join();
  user.device.answers.push(status(code));
  await user.receive();
  await sendDue();
  expect(await user.api.push.status()).toMatchObject({ endpoint: null });
});

test("a failing service is tried ever later, or when it asks, and is given up within half a day", async () => {
  const { device, receive } = await join();
  device.answers.push(status(500), (response) => response.destroy(), status(429, { "retry-after": "600" }));
  await receive();
  await sendDue();
  for (const [index, waitMs] of [15_000, 30_000, 600_000].entries()) {
    await sendDue(waitMs - 1);
    expect(device.requests).toHaveLength(index + 1);
    await sendDue(1);
  }
  expect(device.shown).toHaveLength(1);

  device.answers.push(...Array(100).fill(status(503)));
  await receive();
  for (let hour = 0; hour < 13; hour++) await sendDue(3_600_000);
  clock.advance(86_400_000);
  expect(await wayfolk.runtime.push.isDue()).toBe(false);
});

test("a silent service holds up nobody else, and is tried again", async () => {
  const [slow, quick] = [await join(), await join()];
  slow.device.answers.push(() => {});
  await slow.receive();
  const running = sendDue();
  await eventually(() => expect(slow.device.requests).toHaveLength(1));
  await quick.receive();
  clock.advance(3000);
  await eventually(() => expect(quick.device.shown).toHaveLength(1));
  clock.advance(7000);
  await running;
  await sendDue(15_000);
  expect(slow.device.shown).toHaveLength(1);
});

test("a redirect is not followed", async () => {
  const [user, other] = [await join(), await join()];
  user.device.answers.push(status(307, { location: new URL(other.device.subscription.endpoint).pathname }));
  await user.receive();
  await sendDue();
  await sendDue(120_000);
  expect([user.device.requests.length, other.device.requests.length]).toEqual([1, 0]);
});

test("a subscription needs an https address and real keys", async () => {
  const { api, device } = await join();
  const { endpoint, keys } = device.subscription;
  const bad = [
    { keys, endpoint: endpoint.replace("https", "http") },
    { keys, endpoint: endpoint.replace("//", "//user:secret@") },
    { keys, endpoint: `${endpoint}\0` },
    { endpoint, keys: { ...keys, auth: "short" } },
    { endpoint, keys: { ...keys, p256dh: `B${"A".repeat(86)}` } },
  ];
  for (const each of bad) expect(await outcomeOf(api.push.subscribe(each))).toBe("BAD_INPUT");
  expect(await api.push.status()).toMatchObject({ endpoint });
});

test("a user keeps the ten newest subscriptions, and one browser has one", async () => {
  const user = await join();
  const devices = [user.device];
  for (let count = 0; count < 10; count++) {
    clock.advance(1);
    devices.push(await subscribe(await user.signInAgain()));
  }
  await user.api.push.subscribe(devices[5].subscription);
  await user.receive();
  await sendDue();
  expect(devices.map(({ shown }) => shown.length)).toEqual([0, ...Array(10).fill(1)]);
});

test("every process has the same key", async () => {
  const other = await compose(instance.config);
  expect(other.platform.secrets.vapid).toEqual(wayfolk.platform.secrets.vapid);
  await other.close();
});

test("the worker takes what is due, and connects to no private address", async () => {
  await instance.sql("DELETE FROM pushes");
  const user = await join();
  await user.api.push.subscribe({ ...user.device.subscription, endpoint: `https://${service.host}/own` });
  const connections = service.connections();
  await user.receive();
  const worker = await startPush(wayfolk);
  clock.advance(3000);
  await eventually(async () => expect(await instance.sql("SELECT FROM pushes")).toEqual([]));
  await worker.close();
  expect(service.connections()).toBe(connections);
});
