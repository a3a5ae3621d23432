import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { refusal, startChatInstance } from "../support/chat-instance.ts";
import { openChat } from "../support/instance.ts";

const { api, model, clock, signUp } = await startChatInstance();
const texts = async (chat) => (await chat.messages()).slice(1).map(({ text }) => text);
const answer = (...replies: string[]) =>
  model.script(...replies.map((text) => (call) => call.say(text).finish()));
const retry = async (chat, messageId: string, id = randomUUID()) =>
  chat.ended((await api.chat.retry({ id, messageId })).replyId);

test("two senders who have not seen each other's messages both survive", async () => {
  const chat = await openChat(api);
  const [{ id: parentId }] = await chat.messages();
  answer("first", "second");
  for (const text of ["one", "two"]) {
    const { replyId } = await api.chat.send({
      id: randomUUID(),
      conversationId: chat.conversationId,
      parentId,
      text,
    });
    await chat.ended(replyId);
  }
  expect(await texts(chat)).toEqual(["one", "first", "two", "second"]);
});

test("Retry adds a sibling once, and each branch returns with what followed it", async () => {
  const chat = await openChat(api);
  answer("Zinnias", "Gladly", "Quinces");
  const first = await chat.say("Which?");
  await chat.say("Wrap them");
  const id = randomUUID();
  const second = await retry(chat, first.id, id);

  expect(model.calls.at(-1).prompt).not.toMatch(/Zinnias|Wrap them/);
  expect(await retry(chat, first.id, id)).toMatchObject({ id: second.id, siblingIds: [first.id, second.id] });
  expect(await texts(chat)).toEqual(["Which?", "Quinces"]);
  await api.chat.selectBranch({ messageId: first.id });
  expect(await texts(chat)).toEqual(["Which?", "Zinnias", "Wrap them", "Gladly"]);
  await chat.say("Thanks");
  expect(model.calls.at(-1).prompt).not.toContain("Quinces");
});

test("Retry takes the place of an attempt that wrote nothing", async () => {
  const chat = await openChat(api);
  model.script((call) => call.answerJson(401, {}));
  const failed = await chat.say("Hello");
  expect(failed.failure.code).toBe("MODEL_KEY_REJECTED");
  expect(await retry(chat, failed.id)).toMatchObject({
    siblingIds: [failed.id],
    status: "complete",
    failure: null,
  });
});

test.each([
  ["echoes its last words", ["She ope", "ns the gate."]],
  ["reasons first", ["<think>Go on.</think>", "She opens the gate."]],
  ["reasons first with no opening tag", ["Go on.", "</think>", "She opens the gate."]],
])("Continue resumes inside a word when the model %s", async (_, pieces) => {
  const chat = await openChat(api);
  model.script(
    (call) => call.say("She opens the ga").finish("length"),
    (call) => call.say(...pieces).finish(),
  );
  const { id: messageId, finishReason } = await chat.say("And then?");
  expect(finishReason).toBe("length");
  const request = { id: randomUUID(), messageId };
  await api.chat.continue(request);
  await chat.ended(messageId);
  await api.chat.continue(request);
  expect(await chat.ended(messageId)).toMatchObject({ text: "She opens the gate.", finishReason: "stop" });
});

test("only a reply can be retried, and only the last one continued", async () => {
  const chat = await openChat(api);
  await chat.say("one");
  await chat.say("two");
  const [, mine, earlier] = await chat.messages();
  for (const [action, { id: messageId }] of [
    ["retry", mine],
    ["continue", mine],
    ["continue", earlier],
  ]) {
    await expect(api.chat[action]({ id: randomUUID(), messageId })).rejects.toMatchObject(
      refusal("BAD_INPUT"),
    );
  }
});

test("a long thread is read in pages, with no gap or repeat", async () => {
  const chat = await openChat(api);
  const sent = Array.from({ length: 25 }, (_, turn) => `Message ${turn}`);
  for (const text of sent) await chat.say(text);
  const newest = await chat.messages();
  const older = await api.chat.thread({ conversationId: chat.conversationId, lastId: newest[0].parentId });
  const all = [...older.messages, ...newest];
  expect(all.map(({ parentId }) => parentId)).toEqual([null, ...all.slice(0, -1).map(({ id }) => id)]);
  expect(all.filter(({ speaker }) => speaker === "user").map(({ text }) => text)).toEqual(sent);
});

test("conversations are listed in pages, the most recently active first", async () => {
  const { api } = await signUp("Busy");
  const chats = [];
  for (let count = 0; count < 52; count++) chats.push(await openChat(api));
  clock.advance(1000);
  await chats[7].say("Hello");
  const first = await api.chat.list({});
  const second = await api.chat.list({ cursor: first.conversations.at(-1) });

  expect([first.hasMore, second.hasMore]).toEqual([true, false]);
  const listed = [...first.conversations, ...second.conversations];
  expect(listed.map(({ id }) => id).sort()).toEqual(chats.map((chat) => chat.conversationId).sort());
  const { conversationId } = chats[7];
  expect(listed[0]).toMatchObject({ id: conversationId, preview: "Good to see you.", unread: 1 });
  expect((await api.chat.markRead({ conversationId })).conversations).toMatchObject([{ unread: 0 }]);
});

test("nobody can read or write another person's conversation, not even an admin", async () => {
  const chat = await openChat((await signUp("Wren")).api);
  const { id: messageId } = await chat.say("My boat is the Pipit");
  const { conversationId } = chat;
  const own = (await openChat(api)).conversationId;
  for (const attempt of [
    () => api.chat.thread({ conversationId }),
    () => api.chat.thread({ conversationId: own, lastId: messageId }),
    () => api.chat.send({ id: randomUUID(), conversationId, parentId: null, text: "Hi" }),
    () => api.chat.send({ id: randomUUID(), conversationId: own, parentId: messageId, text: "Hi" }),
    () => api.chat.retry({ id: randomUUID(), messageId }),
    () => api.chat.continue({ id: randomUUID(), messageId }),
    () => api.chat.stop({ messageId }),
    () => api.chat.selectBranch({ messageId }),
    () => api.chat.markRead({ conversationId }),
    async () => Array.fromAsync(await api.chat.follow({ messageId })),
  ]) {
    expect(await attempt().catch((error) => (error.cause ?? error).code)).toBe("NOT_FOUND");
  }
});
