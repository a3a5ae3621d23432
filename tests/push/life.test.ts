import { afterAll, expect, test } from "vitest";
import { startLifeInstance } from "../life/life-instance.ts";
import { startPushService } from "./push-service.ts";

const { meet, passUntil, wayfolk, clock } = await startLifeInstance();
const service = await startPushService();
afterAll(service.close);

test("a message that an agent writes first is pushed once, and a reply is not", async () => {
  const user = await meet("2027-03-01T10:00:00Z");
  const device = service.addDevice((await user.api.push.status()).publicKey);
  await user.api.push.subscribe(device.subscription);
  const sendDue = () => {
    clock.advance(3000);
    return wayfolk.runtime.push.sendDue(new AbortController().signal, service.send);
  };
  await user.promise('<hook at="2027-03-01T12:00" reason="Wish them luck"/>');
  await user.stopTicks();
  await sendDue();
  expect(device.requests).toEqual([]);

  await passUntil("2027-03-01T12:01:00Z");
  await sendDue();
  await sendDue();
  const path = `/chat/${user.chat.conversationId}`;
  expect(device.shown).toEqual([{ title: "Yuki", body: "Thinking of you.", path }]);
});

test("one that could not be sent in the evening is not sent in quiet hours", async () => {
  const user = await meet("2027-03-01T20:00:00Z");
  const device = service.addDevice((await user.api.push.status()).publicKey);
  await user.api.push.subscribe(device.subscription);
  await user.promise('<hook at="21:50" reason="Say good night"/>');
  await passUntil("2027-03-01T22:30:00Z");
  await wayfolk.runtime.push.sendDue(new AbortController().signal, service.send);
  expect(await user.written()).toHaveLength(1);
  expect(device.requests).toEqual([]);
});
