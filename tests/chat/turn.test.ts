import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { openChat, startInstance } from "../support/instance.ts";

const instance = await startInstance();
const { model } = instance;
const { api } = await instance.signUp("Ilo");
afterAll(instance.close);

test("a turn stores the message and the reply, and the sidecar sets the mood without showing", async () => {
  const chat = await openChat(api);
  model.script((call) =>
    call
      .say("Tulips, ", "then.\n<chat-track-", 'sidecar><status emotion="joy"/></chat-track-sidecar>')
      .finish(),
  );

  await chat.say("Something for a friend?");

  expect((await chat.messages()).slice(1)).toMatchObject([
    { speaker: "user", text: "Something for a friend?" },
    { speaker: "agent", text: "Tulips, then.", status: "complete", presentation: { emotion: "joy" } },
  ]);
  expect(await instance.wayfolk.verifyAudit()).toMatchObject({ intact: true });
});

test("sending twice with one id makes one turn, in a row or at once", async () => {
  const chat = await openChat(api);
  const request = { id: randomUUID(), conversationId: chat.conversationId, parentId: null, text: "Hello" };
  const callsBefore = model.calls.length;

  const atOnce = await Promise.all([api.chat.send(request), api.chat.send(request)]);
  await chat.ended(atOnce[0].replyId);
  const later = await api.chat.send(request);

  expect([atOnce[1].replyId, later.replyId]).toEqual([atOnce[0].replyId, atOnce[0].replyId]);
  expect((await chat.messages()).map(({ speaker }) => speaker)).toEqual(["agent", "user", "agent"]);
  expect(model.calls.length - callsBefore).toBe(1);
});
