import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { startingCapTokens } from "#contracts/spending.ts";
import { filler } from "../prompt/cast.ts";
import { eventually } from "../support/eventually.ts";
import { openChat } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { callTokens, finishWith, startSpendingInstance } from "./spending-instance.ts";

const instance = await startSpendingInstance({ WAYFOLK_MODEL_CONTEXT: "3000" });
const { join, addRoute, admin, api, model, clock, wayfolk } = instance;
const reached = { status: "failed", failure: { code: "SPENDING_CAP_REACHED" } };
const complete = { status: "complete" };
const untilReset = async (member) =>
  Date.parse((await member.api.spending.cap()).resetsAt) - clock.now().getTime();
const spendAll = (chat) => {
  model.script((call) => finishWith(call, { prompt_tokens: startingCapTokens, completion_tokens: 1 }));
  return chat.say("Hello");
};

describe("until an admin chooses a default", () => {
  test("a paid route stops at the starting cap", async () => {
    const routeId = await addRoute(api, { shared: true, prices: { input: 1, output: 1 } }, "sk-shared");
    const member = await join();
    const chat = await member.chatOn(routeId);
    await spendAll(chat);
    expect(await chat.say("Again")).toMatchObject(reached);
    expect(await member.api.spending.cap()).toMatchObject({ dailyTokens: startingCapTokens });
    await api.models.delete({ id: routeId });
  });

  test("a server nearby is never stopped, though it has a key", async () => {
    const member = await join();
    await spendAll(member.chat);
    expect(await member.chat.say("Again")).toMatchObject(complete);
    expect(await member.api.spending.cap()).toBeNull();
  });
});

test("past the cap the words are kept, no model is called, and Retry works from the member's midnight", async () => {
  const member = await join({ cap: 10, timeZone: "Asia/Tokyo" });
  await member.chat.say("Hello");
  const calls = model.calls.length;
  const refused = await member.chat.say("Keep these words");
  expect(refused).toMatchObject(reached);
  expect(refused.failure.detail).toBe("The cap resets on 2027-01-07 at 00:00 (Asia/Tokyo).");
  expect(await member.api.spending.cap()).toEqual({
    dailyTokens: 10,
    usedTokens: callTokens,
    resetsAt: "2027-01-06T15:00:00.000Z",
  });

  const retry = async (messageId: string) =>
    member.chat.ended((await member.api.chat.retry({ id: randomUUID(), messageId })).replyId);
  clock.advance((await untilReset(member)) - 1);
  const still = await retry(refused.id);
  expect(still).toMatchObject(reached);
  expect(model.calls).toHaveLength(calls);
  clock.advance(1);
  expect(await retry(still.id)).toMatchObject(complete);
  expect(model.calls.at(-1).prompt).toContain("Keep these words");
});

test.for([true, false])("/v1 answers 429 and says when the cap resets (stream: %s)", async (stream) => {
  const member = await join({ cap: 0 });
  const { token } = await member.api.account.issueToken({ name: "Script" });
  const response = await fetch(`${instance.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ model: "mira", stream, messages: [{ role: "user", content: "Hello" }] }),
  });
  expect(response.status).toBe(429);
  expect((await response.json()).error).toMatchObject({
    code: "SPENDING_CAP_REACHED",
    message: expect.stringMatching(/ask an admin.*resets on 2027-/),
  });
});

test("of many calls at once, with different agents, only one passes the cap", async () => {
  const member = await join({ cap: 100 });
  const handles = ["mira", "yuki"];
  const chats = await Promise.all([0, 1, 0, 1, 0, 1].map((index) => openChat(member.api, handles[index])));
  const called = model.nextCall();
  const ended = [];
  const replies = chats.map((chat) => chat.say("Hello").then((reply) => ended.push(reply)));
  await eventually(() => expect(ended).toMatchObject(Array(5).fill(reached)));
  finishWith(await called, { prompt_tokens: 90, completion_tokens: 30 });
  await Promise.all(replies);
  expect(await member.api.spending.cap()).toMatchObject({ usedTokens: 120 });
});

test("the cap leaves alone a shared model with no key, and is no bar to a member's own route", async () => {
  const member = await join({ cap: 0 });
  const keyless = await addRoute(api, { shared: true });
  expect(await (await member.chatOn(keyless)).say("Hello")).toMatchObject(complete);
  // Only an admin's own route may be on loopback, so a member's gets as far as the check of its address.
  const own = await addRoute(member.api, {}, "sk-own");
  expect((await (await member.chatOn(own)).say("Hello")).failure.code).toBe("ADDRESS_NOT_ALLOWED");
  expect(await member.api.spending.cap()).toMatchObject({ usedTokens: 0 });
});

test("a member's own cap, or none, outranks the default, and an admin has none", async () => {
  const member = await join();
  await admin.setDefaultCap({ dailyTokens: 0 });
  expect(await member.chat.say("One")).toMatchObject(reached);
  expect(await (await openChat(api)).say("Hello")).toMatchObject(complete);
  expect(await api.spending.cap()).toBeNull();
  await member.setCap(null);
  expect(await member.chat.say("Two")).toMatchObject(complete);
  await member.setCap("default");
  expect(await member.chat.say("Three")).toMatchObject(reached);
  await admin.setDefaultCap({ dailyTokens: null });
  expect(await member.chat.say("Four")).toMatchObject(complete);

  expect((await admin.members({ search: member.account.name })).members).toMatchObject([
    { cap: "default", todayTokens: 2 * callTokens, recentTokens: 2 * callTokens },
  ]);
  expect(await outcomeOf(admin.setMemberCap({ userId: randomUUID(), dailyTokens: 1 }))).toBe("NOT_FOUND");
  expect(await outcomeOf(member.setCap(-1))).toBe("BAD_INPUT");
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
});

test("a summary and a consolidation wait for the reset, and are then done and charged", async () => {
  const member = await join({ memory: true, timeZone: "America/Lima" });
  for (let index = 0; index < 28; index++) await member.chat.say(filler(index));
  await member.setCap(1);
  const { signal } = new AbortController();
  const work = async (afterMs: number) => {
    clock.advance(afterMs);
    await wayfolk.runtime.chat.writeDueSummaries(signal);
    await wayfolk.runtime.memory.consolidateDue(signal);
  };
  const workflows = () => instance.sql('SELECT id FROM workflows WHERE "userId" = $1', [member.account.id]);
  const calls = model.calls.length;
  await work(15 * 60_000);
  const tried = await workflows();
  await work((await untilReset(member)) - 1);
  expect(await workflows()).toHaveLength(tried.length);
  expect(model.calls).toHaveLength(calls);

  await member.setCap(10_000);
  model.standing = (call) => call.answer("{}");
  await work(1);
  const made = model.calls.slice(calls);
  expect(new Set(made.map(({ prompt }) => prompt.includes("running summary"))).size).toBe(2);
  expect((await member.today()).tokens).toBe(made.length * callTokens);
});
