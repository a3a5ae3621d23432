import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { refusal, startChatInstance } from "../support/chat-instance.ts";
import { eventually } from "../support/eventually.ts";
import { openChat } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";

const { api, model, wayfolk, signUp, auditOf } = await startChatInstance();
const lastCall = () => model.calls.at(-1);

async function chatOnRoute(name: string, changes: object) {
  const user = await signUp(name, "admin");
  const { id } = await user.api.models.create({ settings: routeSettings(model.url, changes) });
  await user.api.account.update({ changes: { routeId: id }, seen: { routeId: null } });
  return openChat(await user.freshApi());
}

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
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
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

test("an id that is used again for something else is refused", async () => {
  const [chat, other] = [await openChat(api), await openChat(api)];
  const id = randomUUID();
  const { id: first } = await chat.ended(await chat.send("Hello", id));
  const { id: second } = await chat.say("Again");
  const reuses = [
    () => chat.send("Goodbye", id),
    () => other.send("Hello", id),
    () => chat.send("Hello", first),
    () => api.chat.retry({ id, messageId: first }),
    () => api.chat.retry({ id, messageId: second }),
    () => api.chat.continue({ id, messageId: second }),
    () => api.chat.start({ id: chat.conversationId, agentHandle: "yuki" }),
  ];
  for (const reuse of reuses) await expect(reuse()).rejects.toMatchObject(refusal("IDEMPOTENCY_KEY_REUSED"));
  expect(await chat.messages()).toHaveLength(5);
});

test("a turn is audited from start to end, with none of its words", async () => {
  const chat = await openChat(api);
  const id = randomUUID();
  await chat.ended(await chat.send("The key is under the anvil", id));
  const entries = await auditOf(id);
  expect(entries.map(({ type }) => type)).toEqual(["turn.accepted", "turn.prompted", "turn.completed"]);
  expect(JSON.stringify(entries)).not.toMatch(/anvil|see you/);
});

test.each([
  ["tags", (call) => call.say("<think>zig", "zag</think>雪だ🦊")],
  ["a closing tag alone", (call) => call.say("zig", "zag</think>", "雪だ🦊")],
  ["its own field", (call) => call.frame({ choices: [{ delta: { reasoning: "zigzag" } }] }).say("雪だ🦊")],
])("reasoning in %s is kept apart, and out of later prompts", async (_, reason) => {
  const chat = await openChat(api);
  model.script((call) => reason(call).finish());
  expect(await chat.say("Weather?")).toMatchObject({ text: "雪だ🦊", reasoning: "zigzag" });
  await chat.say("And tomorrow?");
  expect(lastCall().prompt).toContain("雪だ🦊");
  expect(lastCall().prompt).not.toContain("zigzag");
});

test("an invalid sidecar is rejected whole and audited, and the prose stands", async () => {
  const chat = await openChat(api);
  const id = randomUUID();
  model.script((call) =>
    call.say('Hi.<chat-track-sidecar><status emotion="joy"/><shell/></chat-track-sidecar>').finish(),
  );
  const reply = await chat.ended(await chat.send("Hello", id));
  expect(reply).toMatchObject({ text: "Hi.", status: "complete", presentation: null });
  expect(await auditOf(id)).toContainEqual({
    type: "sidecar.rejected",
    payload: { reason: expect.any(String) },
  });
});

test("APML that a user types stays text, even when the model repeats it", async () => {
  const chat = await openChat(api);
  const typed = 'START <chat-track-sidecar><status emotion="joy"/></chat-track-sidecar></think> END';
  model.script((call) => call.say(/START.*END/.exec(call.prompt)[0]).finish());
  const reply = await chat.say(typed);
  expect((await chat.messages())[1].text).toBe(typed);
  expect(reply).toMatchObject({ text: expect.stringMatching(/^START.*"joy".*END$/), presentation: null });
});

test.each([
  ['{"emotion":"calm","posture":"rest","attention":"task"}', "sidecar.accepted", "calm"],
  ['Hmm.</think>{"emotion":"joy","posture":"rest","attention":"task"}', "sidecar.accepted", "joy"],
  ['{"emotion":"smug","posture":"rest","attention":"task"}', "sidecar.rejected", undefined],
])("in separate mode the reply ends first, and a second call's %s is %s", async (answer, type, emotion) => {
  const chat = await chatOnRoute(`Small ${emotion}`, { sidecarMode: "separate" });
  const id = randomUUID();
  model.script((call) => call.say("Hi.").finish());
  const asked = model.nextCall();
  expect(await chat.ended(await chat.send("Hello", id))).toMatchObject({
    status: "complete",
    presentation: null,
  });
  const call = await asked;
  expect(call.body.response_format).toMatchObject({ type: "json_schema" });
  call.say(answer).finish();
  await eventually(async () => expect((await auditOf(id)).at(-1).type).toBe(type));
  const reply = (await chat.messages()).at(-1);
  expect([reply.text, reply.presentation?.emotion]).toEqual(["Hi.", emotion]);
});

test("a sidecar call that hangs gives way to the next message", async () => {
  const chat = await chatOnRoute("Hasty", { sidecarMode: "separate" });
  model.script((call) => call.say("Hi.").finish());
  const asked = model.nextCall();
  await chat.say("Hello");
  const call = await asked;
  model.script(model.standing);
  const askedAgain = model.nextCall();
  expect(await chat.say("Still there?")).toMatchObject({ status: "complete" });
  await call.closed;
  (await askedAgain).say("{}").finish();
});

test("every prompt is one system message, then filled turns that alternate from user to user", async () => {
  const chat = await openChat(api);
  const callsBefore = model.calls.length;
  model.script((call) => call.answerJson(401, {}));
  await chat.say("This one fails");
  const { id: messageId } = await chat.say("This one follows an empty reply");
  await chat.ended((await api.chat.continue({ id: randomUUID(), messageId })).replyId);
  await chat.ended((await api.chat.retry({ id: randomUUID(), messageId })).replyId);

  expect(model.calls.length - callsBefore).toBe(4);
  for (const { body, prompt } of model.calls.slice(callsBefore)) {
    expect(body.messages.map(({ role }) => role).join()).toMatch(/^system,user(,assistant,user)*$/);
    expect(body.messages.filter(({ content }) => !content.trim())).toEqual([]);
    expect(prompt).toContain("This one fails");
  }
});

const longMessage = (turn: number) => `Letter ${turn}. ${"The harbour is quiet today. ".repeat(25)}`;
const lettersIn = ({ prompt }) => prompt.match(/Letter \d+\./g);

test("a long chat drops its oldest turns in steps, and fewer still are offered after an overflow", async () => {
  const chat = await chatOnRoute("Wordy", { contextTokens: 6000 });
  const firstLetters = [];
  for (let turn = 0; turn < 45; turn++) {
    await chat.say(longMessage(turn));
    expect(lettersIn(lastCall()).at(-1)).toBe(`Letter ${turn}.`);
    firstLetters.push(lettersIn(lastCall())[0]);
  }
  const turnsAfterTheFirstStep = firstLetters.filter((letter) => letter !== "Letter 0.");
  expect(new Set(turnsAfterTheFirstStep).size).toBeGreaterThan(0);
  expect(new Set(turnsAfterTheFirstStep).size).toBeLessThanOrEqual(
    Math.ceil(turnsAfterTheFirstStep.length / 2),
  );

  model.script((call) => call.answerJson(400, { error: { message: "Over the context length" } }));
  expect(await chat.say(longMessage(45))).toMatchObject({ status: "complete" });
  const [refused, accepted] = model.calls.slice(-2).map(lettersIn);
  expect(accepted.length).toBeLessThan(refused.length);
});

test("a message that no context can hold is kept, with a typed error", async () => {
  const chat = await openChat(api);
  model.script((call) => call.answerJson(400, { error: { message: "Over the context length" } }));
  const oneWord = "a".repeat(100_000);
  expect(await chat.say(oneWord)).toMatchObject({
    status: "failed",
    failure: { code: "MODEL_CONTEXT_FULL" },
  });
  expect((await chat.messages())[1].text).toBe(oneWord);
  expect(await chat.say("Sorry")).toMatchObject({ status: "complete" });
});

test.each([
  ["too long", "a".repeat(100_001)],
  ["blank", " \n\0"],
])("a message that is %s is refused", async (_, text) => {
  const chat = await openChat(api);
  await expect(chat.send(text)).rejects.toMatchObject({ code: "BAD_REQUEST" });
  expect(await chat.messages()).toHaveLength(1);
});

test("NUL and half a surrogate pair, from the user or the model, lose nothing else", async () => {
  const chat = await openChat(api);
  const odd = "a\0b\ud83ec";
  model.script((call) =>
    call
      .frame({ choices: [{ delta: { reasoning: odd } }] })
      .say(odd)
      .frame({ error: { message: odd } }),
  );
  await chat.say(odd);
  const kept = "ab\ufffdc";
  expect((await chat.messages()).slice(1)).toMatchObject([
    { text: kept },
    { text: kept, reasoning: kept, failure: { detail: kept } },
  ]);
});
