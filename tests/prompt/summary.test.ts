import { randomUUID } from "node:crypto";
import { beforeEach, expect, test } from "vitest";
import { startChatInstance } from "../support/chat-instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { filler, meetWren } from "./cast.ts";

const instance = await startChatInstance({ env: { WAYFOLK_MODEL_CONTEXT: "3000" } });
const { api, model, clock } = instance;
const writeDue = () => instance.wayfolk.runtime.chat.writeDueSummaries(new AbortController().signal);
const summaryCalls = () => model.calls.filter(({ prompt }) => prompt.includes("running summary"));
const linesIn = (prompt: string) => [...prompt.matchAll(/Line(\d+)x/g)].map(([, index]) => Number(index));

// The model sums up by naming the first and last line it has been told of.
model.standing = (call) => {
  if (!call.prompt.includes("running summary")) return call.say("Aye.").finish();
  const earlier = /Covers(\d+)to/.exec(call.prompt)?.[1];
  const told = `Covers${earlier ?? linesIn(call.prompt)[0]}to${linesIn(call.prompt).at(-1)}`;
  return call.body.stream ? call.say(told).finish() : call.answer(told);
};

async function afterPause() {
  clock.advance(21_000);
  await writeDue();
}

/** A conversation whose window is nearly full, so that a summary is due. */
async function longChat() {
  const chat = await meetWren(instance);
  for (let index = 0; index < 28; index++) await chat.say(filler(index));
  const second = (
    await instance.sql("SELECT id FROM messages WHERE text = $1 ORDER BY serial DESC", [filler(1)])
  )[0];
  return { ...chat, secondId: second.id };
}

beforeEach(async () => {
  await afterPause();
  model.calls.length = 0;
});

test("nothing falls between the summary and the window, and the prefix breaks only when the window moves", async () => {
  const chat = await meetWren(instance);
  let previous = { from: 0, system: "" };
  let moves = 0;
  for (let index = 0; index < 60; index++) {
    const prompt = await chat.promptFor(filler(index));
    const [from] = linesIn(prompt);
    const system = model.calls.at(-1).body.messages[0].content;
    if (from > 0) expect(Number(/Covers0to(\d+)/.exec(system)?.[1])).toBeGreaterThanOrEqual(from - 1);
    if (from !== previous.from) moves++;
    else if (index > 0) expect(system).toBe(previous.system);
    previous = { from, system };
    await afterPause();
  }
  expect(moves).toBeGreaterThan(2);
  expect(summaryCalls().length).toBeLessThanOrEqual(moves + 1);
  expect(summaryCalls().some(({ body }) => body.stream)).toBe(false);
  expect(await instance.wayfolk.verifyAudit()).toMatchObject({ intact: true });
});

test("it waits for a pause, runs on the Brain's cheaper route, and is written once by two workers", async () => {
  const chat = await longChat();
  const { id } = await api.models.create({ settings: routeSettings(model.url, { model: "cheap" }) });
  const changes = { backgroundRouteId: id };
  await api.agents.changeBrain({ agentId: chat.agent.id, changes, seen: { backgroundRouteId: null } });

  await writeDue();
  expect(summaryCalls()).toEqual([]);

  clock.advance(21_000);
  await Promise.all([writeDue(), writeDue()]);
  expect(summaryCalls().map(({ body }) => body.model)).toEqual(["cheap"]);
});

test.for(["after", "while"])("words deleted %s they are summed up reach no later prompt", async (when) => {
  const chat = await longChat();
  const remove = () =>
    api.chat.deleteMessages({ id: randomUUID(), messageId: chat.secondId, scope: "message" });
  model.script(async (call) => {
    if (when === "while") await remove();
    call.answer("The key is under the anvil.");
  });
  await afterPause();
  expect(summaryCalls()).toHaveLength(1);
  if (when === "after") await remove();

  for (let index = 28; index < 40; index++)
    expect(await chat.promptFor(filler(index))).not.toContain("anvil");
  expect(linesIn(model.calls.at(-1).prompt)[0]).toBeGreaterThan(1);
});

test("a failed summary holds nothing up, and the next turn asks for it again", async () => {
  const chat = await longChat();
  model.script((call) => call.answerJson(401, { error: { message: "bad key" } }));
  await afterPause();
  await afterPause();
  expect(summaryCalls()).toHaveLength(1);

  expect(await chat.say(filler(28))).toMatchObject({ status: "complete" });
  await afterPause();
  expect(summaryCalls()).toHaveLength(2);
});

const summaryIn = (prompt: string) => /Covers(\d+)to(\d+)/.exec(prompt)?.slice(1).map(Number);

/** A conversation whose first lines are known only by their summary. */
async function summedUpChat(turns = 50) {
  const chat = await meetWren(instance);
  for (let index = 0; index < turns; index++) {
    await chat.say(filler(index));
    await afterPause();
  }
  const [{ id: earlyId }] = await instance.sql(
    'SELECT id FROM messages WHERE "conversationId" = $1 AND depth = 3',
    [chat.conversationId],
  );
  return { ...chat, earlyId, summary: async () => summaryIn(await chat.promptFor("Well?")) };
}

test("a summary lies dormant while a message that it covers is changed, and returns with it", async () => {
  const { earlyId: messageId, summary } = await summedUpChat();
  const [deletionId, editId] = [randomUUID(), randomUUID()];
  const mark = (hidden: boolean) => () => api.chat.markMessage({ messageId, hidden });
  const showOriginal = () => api.chat.selectBranch({ messageId });
  const steps: [() => Promise<unknown>, boolean][] = [
    [() => api.chat.markMessage({ messageId, pinned: false }), true],
    [mark(true), false],
    [mark(false), true],
    [() => api.chat.deleteMessages({ id: deletionId, messageId, scope: "message" }), false],
    [() => api.chat.undoDeletion({ deletionId }), true],
    [() => api.chat.editMessage({ id: editId, messageId, text: "Other words." }), false],
    [showOriginal, true],
    [() => api.chat.selectBranch({ messageId: editId }), false],
    // Hidden while it is out of view, it must not come back by way of the summary.
    [mark(true), false],
    [showOriginal, false],
    [mark(false), true],
  ];
  for (const [place, [step, isAwake]] of steps.entries()) {
    await step();
    expect((await summary())?.[0], `after step ${place}`).toBe(isAwake ? 0 : undefined);
  }
});

test("a change on another branch leaves this one's summary alone", async () => {
  const chat = await summedUpChat();
  const leafId = (await chat.messages()).at(-1).id;
  const { replyId } = await api.chat.resendMessage({
    id: randomUUID(),
    messageId: chat.earlyId,
    text: "Or so.",
  });
  await chat.ended(replyId);
  await api.chat.markMessage({ messageId: replyId, hidden: true });

  await api.chat.selectBranch({ messageId: chat.earlyId });

  expect((await chat.messages()).at(-1).id).toBe(leafId);
  expect((await chat.summary())?.[0]).toBe(0);
});

test("after a deletion is final the summary is erased, and written again from where it began", async () => {
  const chat = await summedUpChat(130);
  await api.chat.deleteMessages({ id: randomUUID(), messageId: chat.earlyId, scope: "message" });
  clock.advance(25 * 3_600_000);
  await instance.wayfolk.runtime.chat.eraseDeleted();
  const kept = 'SELECT DISTINCT text FROM summaries WHERE "conversationId" = $1';
  expect(await instance.sql(kept, [chat.conversationId])).toEqual([{ text: "" }]);
  model.calls.length = 0;

  for (let turn = 0; turn < 3; turn++) {
    await chat.say("Well?");
    await afterPause();
  }

  const prompt = await chat.promptFor("Well?");
  const read = summaryCalls().flatMap(({ prompt }) => linesIn(prompt));
  expect(read.slice(0, 100)).toEqual([0, ...Array.from({ length: 99 }, (_, index) => index + 2)]);
  expect(summaryIn(prompt)?.[1]).toBeGreaterThanOrEqual(linesIn(prompt)[0] - 1);
});

test("a summary that runs over is cut to the room that a large Soul leaves it", async () => {
  const chat = await meetWren(instance, { description: "She keeps the light. ".repeat(250) });
  for (let index = 0; index < 25; index++) {
    await chat.say(filler(index));
    const { standing } = model;
    model.standing = (call) => call.answer(`Covers0to1 ${"潮水".repeat(400)}`);
    await afterPause();
    model.standing = standing;
  }
  expect(await chat.promptFor("Well?")).toContain("Covers0to1 潮水");
});

test("a first summary reads no more than its bound, however long the messages are", async () => {
  const chat = await meetWren(instance);
  for (let index = 0; index < 14; index++) await chat.say(`Line${index}x ${"word ".repeat(1100)}`);

  await afterPause();

  // At this context the bound is 4,800 tokens, which the fifth message passes.
  expect(summaryCalls().flatMap(({ prompt }) => linesIn(prompt))).toHaveLength(5);
});
