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
