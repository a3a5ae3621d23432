import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { openChat } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { callTokens, finishWith, startSpendingInstance } from "./spending-instance.ts";

const instance = await startSpendingInstance();
const { join, addRoute, model, clock, api } = instance;
const shortestPrompt = 300;

test("a reply is charged what its provider reports, at the route's prices", async () => {
  const routeId = await addRoute(api, { shared: true, prices: { input: 3, output: 15, cached: 1 } }, "sk-a");
  const member = await join();
  const usage = {
    prompt_tokens: 1000,
    completion_tokens: 200,
    prompt_tokens_details: { cached_tokens: 400 },
  };
  model.script((call) => finishWith(call, usage));
  await (await member.chatOn(routeId)).say("Hello");
  expect(await member.today()).toEqual({ tokens: 1200, usd: expect.closeTo(0.0052, 8) });
});

test.for([
  ["none", undefined],
  ["zeros", { prompt_tokens: 0, completion_tokens: 0 }],
  ["a negative count", { prompt_tokens: 11, completion_tokens: -5000 }],
  ["an absurd count", { prompt_tokens: 1e30, completion_tokens: 1 }],
])("a provider that reports %s is charged our own count", async ([, usage]) => {
  const member = await join();
  model.script((call) => finishWith(call, usage, "word ".repeat(2000)));
  await member.chat.say("Hello");
  const { tokens } = await member.today();
  expect(tokens).toBeGreaterThan(2000 + shortestPrompt);
  expect(tokens).toBeLessThan(2000 + model.calls.at(-1).prompt.length / 2);
});

test("a reply that is stopped or cut is charged its prompt and what it wrote", async () => {
  const [early, stopped, cut] = [await join(), await join(), await join()];
  const called = model.nextCall();
  const messageId = await early.chat.send("Tell me");
  await called;
  await early.api.chat.stop({ messageId });
  await early.chat.ended(messageId);
  const prompt = (await early.today()).tokens;
  expect(prompt).toBeGreaterThan(shortestPrompt);

  const text = "word ".repeat(100).trim();
  const reply = await instance.beginReply(text, stopped.api);
  await stopped.api.chat.stop({ messageId: reply.messageId });
  await reply.chat.ended(reply.messageId);
  model.script((call) => call.say(text).cut());
  await cut.chat.say("Tell me");
  for (const member of [stopped, cut]) expect((await member.today()).tokens).toBeCloseTo(prompt + 100, -1.5);
});

test("a call that the provider refuses costs nothing", async () => {
  const member = await join();
  model.script((call) => call.answerJson(401, { error: { message: "No." } }));
  expect((await member.chat.say("Hello")).failure.code).toBe("MODEL_KEY_REJECTED");
  expect(await member.today()).toEqual({ tokens: 0, usd: 0 });
});

test("sidecar calls, suggestions, drafts and route tests are all charged, with their agent or with none", async () => {
  const admin = await instance.signUp("Second admin", "admin");
  const before = model.calls.length;
  const routeId = await addRoute(admin.api, { sidecarMode: "separate" });
  const chat = await openChat(admin.api);
  const { conversationId } = chat;
  await admin.api.chat.update({ conversationId, changes: { routeId }, seen: { routeId: null } });
  await chat.say("Hello");
  const byAgent = async () =>
    (await admin.api.spending.byAgent({ locale: "en" })).map(({ agent, chat }) => [agent?.name, chat.tokens]);
  await eventually(async () => expect(await byAgent()).toEqual([["Mira", 2 * callTokens]]));

  await Array.fromAsync(await admin.api.chat.suggestLine({ id: randomUUID(), conversationId, draft: "" }));
  await admin.api.models.test({ settings: routeSettings(model.url), routeId });
  // An answer that is no character is asked for once more, and both are paid for.
  model.script(...Array(2).fill((call) => call.answer("No.")));
  await expect(admin.api.agents.draft({ idea: "A ferry pilot", locale: "en" })).rejects.toThrow();
  expect(model.calls.length - before).toBe(6);
  expect(Object.fromEntries(await byAgent())).toEqual({ Mira: 3 * callTokens, undefined: 3 * callTokens });
});

test("a call belongs to its user's date when it began, and thirty days are shown", async () => {
  const member = await join({ timeZone: "Asia/Tokyo" });
  const { chat, call, messageId } = await instance.beginReply("Hm", member.api);
  call.finish();
  await chat.ended(messageId);
  expect(clock.now().toISOString()).toMatch(/^2027-01-05/);
  expect((await member.api.spending.byDay({})).at(-1)).toMatchObject({ day: "2027-01-06" });

  clock.advance(29 * 86_400_000);
  const days = await member.api.spending.byDay({});
  expect(days.map(({ chat }) => chat.tokens)).toEqual([callTokens, ...Array(29).fill(0)]);
  expect((await member.api.spending.byDay({ agentId: randomUUID() }))[0].chat.tokens).toBe(0);
  clock.advance(86_400_000);
  expect(await member.api.spending.byAgent({ locale: "en" })).toEqual([]);
});
