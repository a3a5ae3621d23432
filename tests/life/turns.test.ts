import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { countTurnTokens } from "#runtime";
import { refusal } from "../support/chat-instance.ts";
import { eventually } from "../support/eventually.ts";
import { routeSettings } from "../support/route-settings.ts";
import { isLifeTurn, lifeTurn, startLifeInstance } from "./life-instance.ts";

const { meet, work, jumpTo, passUntil, model, agentId, lastPrompt, url, sql, eraseDeleted, tablesHolding } =
  await startLifeInstance();

const noon = "2027-03-01T12:00Z";
const answers = (...texts: string[]) => model.script(...texts.map((text) => (call) => call.answer(text)));

/** One life turn, half an hour after noon. */
async function turn(acts: string, why?: string) {
  answers(lifeTurn(acts, why));
  return (await passUntil("2027-03-01T12:31Z"))[0];
}

async function ownAgent(user, soul) {
  const { id, handle } = await user.api.agents.create({ id: randomUUID(), soul: { name: "Wren", ...soul } });
  const chat = await user.open({}, handle);
  return { id, handle, chat };
}

describe("a tick", () => {
  test("never comes while Life is off, as it is at first", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    expect(await ilo.overview()).toMatchObject({ cadence: "off", spentTokens: 0, nextTickAt: null });
    expect(await passUntil("2027-03-20T00:00Z")).toEqual([]);
  });

  test("calls no model until the user has written or the day has moved on, nor for someone long gone", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    const wren = await ownAgent(ilo, {});
    await ilo.life.configure({ agentId: wren.id, cadence: "high" });
    const times = async (until: string) => (await passUntil(until)).map(({ at }) => at.slice(11, 16));
    expect(await times("2027-03-01T15:00Z")).toEqual(["12:15"]);
    await wren.chat.tell("News!");
    expect(await times("2027-03-02T09:00Z")).toEqual(["15:15", "18:15", "08:00"]);
    jumpTo("2027-03-09T00:00Z");
    expect(await times("2027-03-10T00:00Z")).toEqual([]);
  });

  test("stops while its agent is deleted", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    const wren = await ownAgent(ilo, {});
    for (const scope of ["relationship", "world"])
      await ilo.life.configure({ agentId: wren.id, scope, cadence: "high" });
    await ilo.api.agents.delete({ agentId: wren.id });
    expect(await passUntil("2027-03-02T12:00Z")).toEqual([]);
    expect(await ilo.life.list()).toEqual([]);
    await ilo.api.agents.keep({ agentId: wren.id });
    expect(await passUntil("2027-03-02T15:00Z")).not.toEqual([]);
  });
});

describe("a life turn", () => {
  test("may do nothing", async () => {
    const ilo = await meet(noon);
    await turn("", "All is well");
    expect(await ilo.journal()).toMatchObject([{ type: "rested", why: "All is well" }]);
    expect(await ilo.life.away({ agentId })).toEqual([]);
  });

  test("may reflect, feel, be busy, remember and plan, all of which its next reply knows", async () => {
    const ilo = await meet(noon, { memory: true });
    await turn(
      `<reflect>The Duchess is flat again.</reflect><mood emotion="concerned"/>
       <activity for="2h">regulating the grand</activity><memory>Yuki owes the porter a biscuit.</memory>
       <hook at="2027-03-02T08:00" reason="Wish them luck"/>`,
      "A slow afternoon",
    );
    const away = await ilo.life.away({ agentId });
    expect(away.map(({ type }) => type)).toEqual(["planned", "busy", "felt", "remembered", "reflected"]);
    expect(new Set(away.map(({ why }) => why))).toEqual(new Set(["A slow afternoon"]));
    expect(await ilo.life.glance({ conversationId: ilo.chat.conversationId })).toMatchObject({
      status: { activity: "regulating the grand", until: "2027-03-01T14:30:00.000Z" },
      emotion: "concerned",
      hooks: [{ origin: "life" }],
      news: 5,
    });
    await ilo.life.markSeen({ agentId, through: away[0].at });
    expect(await ilo.life.away({ agentId })).toEqual([]);

    const { reply } = await ilo.chat.tell("Who is owed a biscuit?");
    for (const words of [
      "Duchess is flat",
      "concerned",
      "regulating the grand, until 14:30",
      "owes the porter",
      "Plan 1",
    ])
      expect(lastPrompt()).toContain(words);
    expect(await ilo.api.chat.explain({ messageId: reply.id })).toMatchObject({ exact: true });
  });

  test("recalls what was said of tomorrow in another conversation", async () => {
    const ilo = await meet(noon, { memory: true });
    await (await ilo.open({}, "yuki")).tell("My viva is tomorrow at ten.");
    for (let line = 0; line < 15; line++) await ilo.chat.tell(`A word about teapot number ${line}.`);
    expect((await turn("")).prompt).toContain("My viva is tomorrow");
  });

  test("may move or cancel its own plans, and not what the user asked for", async () => {
    const ilo = await meet(noon);
    await ilo.promise(
      '<hook at="15:00" reason="Ask about lunch"/><hook at="17:00" reason="Recommend a novel"/>',
    );
    await ilo.plan({ type: "once", date: "2027-03-01", time: "19:00" }, "Take the pills");
    await turn('<cancel plan="1"/><move plan="2" at="20:00"/><cancel plan="3"/><cancel plan="9"/>');
    expect((await ilo.hooks()).map(({ reason, dueAt }) => [reason, dueAt.slice(11, 16)])).toEqual([
      ["Take the pills", "19:00"],
      ["Recommend a novel", "20:00"],
    ]);
  });

  test("writes unasked at most twice until the user answers, while what they asked for still comes", async () => {
    const ilo = await meet(noon);
    await ilo.promise('<hook at="2027-03-03T12:00" reason="Ask about the week"/>');
    await ilo.plan({ type: "once", date: "2027-03-03", time: "18:00" }, "Take the pills");
    model.standing = (call) =>
      call.answer(
        isLifeTurn(call) ? lifeTurn("<message>Hello?</message><message>Hello!</message>") : "Pills.",
      );
    const calls = await passUntil("2027-03-03T00:00Z");
    expect(await ilo.hooks()).toMatchObject([{ needsAnswer: true }, { needsAnswer: false }]);
    calls.push(...(await passUntil("2027-03-03T18:01Z")));
    expect((await ilo.written()).map(({ text }) => text)).toEqual(["Hello?", "Hello?", "Pills."]);
    expect(calls.findLast(isLifeTurn).prompt).not.toContain("<message>");
    expect((await ilo.overview()).standstill).toBe("unanswered");
    expect((await ilo.runs())[0]).toMatchObject({ state: "rejected", ending: "unanswered" });
    await ilo.chat.tell("Sorry, here I am.");
    await passUntil("2027-03-03T19:30Z");
    expect(await ilo.written()).toHaveLength(4);
  });

  test.for([
    lifeTurn("<message>Hello</message><launch/>"),
    lifeTurn('<message>Hello</message><mood emotion="furious"/>'),
    "<life-turn><message>Hello</message>",
    "Hello, I am only prose.",
  ])("that is not valid does nothing, and is not paid for twice: %s", async (answer) => {
    const ilo = await meet(noon);
    answers(answer);
    expect(await passUntil("2027-03-01T12:31Z")).toHaveLength(1);
    expect(await ilo.written()).toEqual([]);
    expect(await ilo.journal()).toMatchObject([{ type: "stumbled", failure: { code: "BAD_LIFE_TURN" } }]);
    expect((await ilo.overview()).spentTokens).toBe(18);
  });

  test("comes to nothing if what it read is deleted while it thinks", async () => {
    const ilo = await meet(noon);
    const { id } = await ilo.chat.tell("The key is under the anvil.");
    model.script(async (call) => {
      await ilo.api.chat.deleteMessages({ id: randomUUID(), messageId: id, scope: "message" });
      call.answer(lifeTurn("<reflect>So the key is under the anvil.</reflect>"));
    });
    await passUntil("2027-03-01T12:31Z");
    expect(await ilo.journal()).toEqual([]);
  });

  test("comes to nothing if the user has come back meanwhile", async () => {
    const ilo = await meet(noon);
    model.script(async (call) => {
      await sql(`UPDATE lives SET "heardAt" = '2027-03-01T12:30Z'`);
      call.answer(lifeTurn("<message>You have gone quiet.</message>"));
    });
    expect(await passUntil("2027-03-01T12:31Z")).toHaveLength(1);
    expect(await ilo.written()).toEqual([]);
  });

  test("is erased with the conversation that it came from by way of another", async () => {
    const ilo = await meet(noon, { memory: false });
    await ilo.promise('<hook in="3d" reason="Ask about the cracked bellows"/>');
    await ilo.api.memory.setConsent({ consents: true });
    await (await ilo.open({}, "yuki")).tell("Hello again.");
    await turn("<reflect>Those cracked bellows worry me.</reflect>");
    await ilo.api.chat.delete({ conversationId: ilo.chat.conversationId });
    await eraseDeleted();
    expect(await tablesHolding("bellows")).toEqual([]);
  });

  test("leaves no trace in later prompts of a message that is deleted afterwards", async () => {
    const ilo = await meet(noon);
    const { id } = await ilo.chat.tell("The key is under the anvil.");
    await turn(
      "<reflect>An anvil is an odd place.</reflect><activity>oiling a lock</activity>",
      "That anvil",
    );
    await ilo.api.chat.deleteMessages({ id: randomUUID(), messageId: id, scope: "message" });
    await ilo.chat.tell("What is on your mind?");
    expect(lastPrompt()).not.toContain("anvil");
    expect(JSON.stringify(await ilo.journal())).not.toContain("anvil");
  });

  test("of a small model is held to a schema of the acts on offer, and its hooks come from a call of their own", async () => {
    const ilo = await meet(noon, { role: "admin" });
    const route = await ilo.api.models.create({
      settings: routeSettings(model.url, { sidecarMode: "separate" }),
    });
    const chat = await ilo.open({ routeId: route.id }, "yuki");
    const says = (answer) => (call) => call.say(JSON.stringify(answer)).finish();
    model.standing = (call) =>
      says(call.prompt.includes("A friend sent") ? { about: "the interview" } : { emotion: "calm" })(call);
    await chat.tell("My interview is tomorrow at 10.");
    await eventually(async () =>
      expect(await ilo.hooks()).toMatchObject([
        { reason: "the interview", dueAt: "2027-03-02T08:00:00.000Z" },
      ]),
    );

    model.script(says({ why: "Fond", act: { do: "message", text: "Sleep early." } }));
    const [call] = await passUntil("2027-03-01T12:31Z");
    const offered = call.body.response_format.json_schema.schema.properties.act.anyOf.map(
      ({ properties }) => properties.do.enum[0],
    );
    expect(offered).toEqual(["rest", "reflect", "mood", "activity", "message", "hook"]);
    expect((await chat.messages()).at(-1)).toMatchObject({ text: "Sleep early.", proactive: true });
  });
});

describe("a life prompt", () => {
  test("expands macros and alters nothing else, in a turn and in a message", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    const line = (place: string) => `${place}: {{char}} owes {{user}} <b>$$5</b> & "$&"`;
    await ilo.api.personas.create({
      id: randomUUID(),
      name: "Ilo",
      description: line("persona"),
      isDefault: true,
    });
    const soul = {
      description: line("soul"),
      greetings: [line("greeting")],
      exampleDialogue: line("example"),
    };
    const wren = await ownAgent(ilo, soul);
    const entries = { 0: { key: ["debt"], content: line("lore") } };
    const sent = { method: "POST", headers: { cookie: ilo.cookie }, body: JSON.stringify({ entries }) };
    expect((await fetch(`${url}/api/import?name=book.json&agent=${wren.handle}`, sent)).status).toBe(200);
    await wren.chat.tell("About that debt.");
    await ilo.life.configure({ agentId: wren.id, cadence: "medium" });
    await ilo.life.plan({
      id: randomUUID(),
      agentId: wren.id,
      trigger: { type: "delay", minutes: 45 },
      reason: "The debt",
    });
    const calls = await passUntil("2027-03-01T13:00Z");
    expect(calls.map(isLifeTurn)).toEqual([true, false]);
    for (const { prompt } of calls) {
      for (const place of ["persona", "soul", "greeting", "example", "lore"])
        expect(prompt).toContain(`${place}: Wren owes Ilo <b>$$5</b> & "$&"`);
    }
  });

  test("has at most 3,000 tokens, whatever the Soul and the last message", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    const wren = await ownAgent(ilo, {
      description: "灯台守の長い話。".repeat(200),
      voice: "Terse.",
      scenario: "A gale. ".repeat(200),
    });
    await wren.chat.tell(`My boat is the Pipit. ${"And so on. ".repeat(400)}`);
    await ilo.life.configure({ agentId: wren.id, cadence: "medium" });
    const { prompt, body } = await turn("");
    expect(body.messages.reduce((sum, { content }) => sum + countTurnTokens(content), 0)).toBeLessThanOrEqual(
      3000,
    );
    for (const words of ["灯台守", "Voice: Terse.", "Pipit", "<life-turn>"]) expect(prompt).toContain(words);
  });

  test("holds nothing of another user, or of what was said off the record", async () => {
    const ada = await meet(noon, { memory: true });
    await ada.chat.tell("My boat is the Pipit.");
    await turn("<reflect>The Pipit is a fine boat.</reflect>");
    await ada.life.configure({ agentId, cadence: "off" });
    const ilo = await meet(noon, { memory: true });
    await ilo.chat.update({ kind: "offTheRecord" });
    await ilo.chat.tell("My raft is the Dunlin.");
    await ilo.chat.update({ kind: "companion" });
    await ilo.chat.tell("What do you know of boats?");
    expect((await turn("")).prompt).not.toMatch(/Pipit|Dunlin/);
  });
});

describe("an agent's own day", () => {
  test("is for its owner to turn on, runs on public context, and is told to all its users", async () => {
    const owner = await meet(noon, { cadence: "off", memory: true });
    const wren = await ownAgent(owner, { description: "Wren keeps a lighthouse." });
    await owner.api.agents.share({ agentId: wren.id, shared: true });
    await wren.chat.tell("My boat is the Pipit.");
    const guest = await meet(noon, { cadence: "off" });
    const world = { agentId: wren.id, scope: "world" };
    await expect(guest.life.configure({ ...world, cadence: "low" })).rejects.toMatchObject(
      refusal("FORBIDDEN"),
    );
    await expect(guest.life.journal(world)).rejects.toMatchObject(refusal("FORBIDDEN"));
    await owner.life.configure({ ...world, cadence: "medium" });

    const { prompt } = await turn(
      `<activity for="3h">polishing the lens</activity><memory>The lamp's wick came from Orkney.</memory>
       <message>Hello</message><hook at="16:00" reason="Light the lamp"/>`,
    );
    expect(prompt).toContain("keeps a lighthouse");
    expect(prompt).not.toMatch(new RegExp(`Pipit|${owner.account.name}|<message>`));
    expect(await wren.chat.messages()).not.toContainEqual(expect.objectContaining({ proactive: true }));
    expect(await guest.promptFor("Hello", {}, wren.handle)).toMatch(/polishing the lens[\s\S]*Orkney/);
    expect(lastPrompt()).not.toContain("Light the lamp");

    const later = await passUntil("2027-03-01T16:30Z");
    expect(later.at(-1).prompt).toMatch(/The plan that is due.*Light the lamp/);
    const { world: view, relationship } = await owner.life.overview({ agentId: wren.id });
    expect([view.spentTokens, relationship.spentTokens]).toEqual([18 * (1 + later.length), 0]);
    expect((await guest.life.overview({ agentId: wren.id })).world).toBeNull();
  });
});

describe("Chat comes first", () => {
  test("a hook waits while the agent's reply streams, and follows it", async () => {
    const ilo = await meet(noon);
    await ilo.plan({ type: "delay", minutes: 1 });
    jumpTo("2027-03-01T12:01Z");
    const called = model.nextCall();
    const replyId = await ilo.chat.send("Tell me a long story.");
    const call = (await called).say("Once");
    expect(await work()).toEqual([]);
    call.finish();
    await ilo.chat.ended(replyId);
    await passUntil("2027-03-01T12:02Z");
    expect((await ilo.chat.messages()).slice(-2)).toMatchObject([{ id: replyId }, { proactive: true }]);
  });

  test("on a local model Life hangs up as soon as anyone's reply begins, and is not charged", async () => {
    const [ilo, ada] = [await meet(noon), await meet(noon, { cadence: "off" })];
    await ilo.plan({ type: "delay", minutes: 1 });
    jumpTo("2027-03-01T12:01Z");
    const thinking = model.nextCall();
    const working = work();
    const lifeCall = await thinking;
    const replying = model.nextCall();
    const replyId = await ada.chat.send("Hello");
    await Promise.all([lifeCall.closed, working]);
    const reply = await replying;
    jumpTo("2027-03-01T12:01:01Z");
    expect(await work()).toEqual([]);
    expect((await ilo.overview()).spentTokens).toBe(0);
    reply.say("Hi").finish();
    await ada.chat.ended(replyId);
    await passUntil("2027-03-01T12:02Z");
    expect(await ilo.written()).toHaveLength(1);
  });
});
