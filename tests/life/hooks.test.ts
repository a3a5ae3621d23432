import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/chat-instance.ts";
import { isLifeTurn, lifeTurn, startLifeInstance, withActs } from "./life-instance.ts";

const { meet, work, jumpTo, passUntil, model, agentId, lastPrompt, sql, tablesHolding, eraseDeleted } =
  await startLifeInstance();

const noon = "2027-03-01T12:00Z";
const luck = '<hook at="2027-03-02T08:00" reason="Wish them luck at the interview"/>';

describe("a hook from a reply", () => {
  test("delivers one marked, unread message at its local time, and says why", async () => {
    const ilo = await meet(noon, { timeZone: "Asia/Seoul" });
    const { reply, hooks } = await ilo.promise(luck);
    expect(reply).toMatchObject({ text: "I will.", hasHooks: true });
    expect(hooks).toMatchObject([{ state: "pending", origin: "chat", dueAt: "2027-03-01T23:00:00.000Z" }]);
    await ilo.api.chat.markRead({ conversationId: ilo.chat.conversationId });

    const [call, ...others] = (await passUntil("2027-03-02T03:00Z")).filter((each) => !isLifeTurn(each));
    expect(others).toEqual([]);
    expect(call.prompt).toContain("Tuesday, 2 March 2027 at 08:00");
    expect(call.prompt).toContain("The plan that is due, made for 2027-03-02 08:00: Wish them luck");
    const [message] = await ilo.written();
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T23:00"]);
    expect((await ilo.api.chat.list({})).conversations).toMatchObject([
      { unread: 1, preview: "Thinking of you." },
    ]);
    expect(await ilo.life.away({ agentId })).toMatchObject([
      {
        type: "wrote",
        text: "Thinking of you.",
        why: "Wish them luck at the interview",
        message: { id: message.id },
      },
    ]);
    expect(await ilo.api.chat.explain({ messageId: message.id })).toMatchObject({ exact: true });
    expect((await ilo.life.hooksOf({ messageId: reply.id })).hooks).toMatchObject([{ state: "completed" }]);
    const audited = await sql(
      `SELECT DISTINCT category FROM audit_entries WHERE "causeId" = (SELECT "workflowId" FROM messages WHERE id = $1)`,
      [message.id],
    );
    expect(audited).toEqual([{ category: "life" }]);
  });

  test("keeps its purpose and its mark when its message is swiped, at Chat's cost", async () => {
    const ilo = await meet(noon);
    await ilo.promise(luck);
    await passUntil("2027-03-02T08:01Z");
    const { spentTokens } = await ilo.overview();
    const again = await ilo.chat.swipe(
      (await ilo.chat.swipe((await ilo.written())[0].id)).id,
      "Break a leg.",
    );
    expect(again).toMatchObject({ text: "Break a leg.", proactive: true });
    expect(lastPrompt()).toMatch(/The plan that is due.*Wish them luck[\s\S]*writing first/);
    expect((await ilo.overview()).spentTokens).toBe(spentTokens);
  });

  test("waits while Life is off, so that turning it on keeps the promise", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    expect(await ilo.promise(luck)).toMatchObject({ cadence: "off", hooks: [{ state: "pending" }] });
    await ilo.life.configure({ agentId, cadence: "low" });
    await passUntil("2027-03-02T09:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
  });

  test("costs nothing if Life stays off, and says that it was not kept", async () => {
    const ilo = await meet(noon, { cadence: "off" });
    const { reply } = await ilo.promise(luck);
    expect(await passUntil("2027-03-03T09:00Z")).toEqual([]);
    expect((await ilo.life.hooksOf({ messageId: reply.id })).hooks).toMatchObject([
      { state: "rejected", ending: "lifeOff" },
    ]);
  });

  test.for([
    ['<hook at="2027-02-28T08:00" reason="Too late"/>', "inThePast"],
    ['<hook at="2031-01-01T08:00" reason="Too far"/>', "tooFarAhead"],
    ['<hook at="tomorrow morning" reason="No time"/>', "unreadable"],
    ['<hook at="2027-02-30T08:00" reason="No such day"/>', "unreadable"],
    ['<hook at="08:00" in="2h" reason="Two times"/>', "unreadable"],
    ['<hook at="9999-12-31T23:59" reason="The end of time"/>', "unreadable"],
    ['<hook cron="0 8 * * *" reason="Free form"/>', "unreadable"],
  ])("that is not admitted is shown as such under its reply: %s", async ([hook, ending]) => {
    const ilo = await meet(noon);
    expect(await ilo.promise(hook)).toMatchObject({
      reply: { text: "I will." },
      hooks: [{ state: "rejected", ending }],
    });
    expect(await ilo.hooks()).toEqual([]);
  });

  test("is not offered in a story or off the record, where the agent is told to promise nothing", async () => {
    const ilo = await meet(noon);
    expect(lastPrompt()).toContain("<hook at=");
    for (const kind of ["story", "offTheRecord"]) {
      const { reply } = await (await ilo.open({ kind }, "yuki")).tell("Remind me.", withActs(luck));
      expect(lastPrompt()).not.toContain("<hook at=");
      expect(reply.hasHooks).toBe(false);
    }
    expect(lastPrompt()).toContain("promise no later message");
    expect(await ilo.runs()).toEqual([]);
  });

  test("typed by a user is text", async () => {
    const ilo = await meet(noon);
    await ilo.chat.tell(luck);
    expect(lastPrompt()).toContain('‹hook at="2027-03-02T08:00"');
    expect(await ilo.runs()).toEqual([]);
  });

  test("can be moved and canceled by later replies, which are shown it", async () => {
    const ilo = await meet(noon);
    await ilo.promise(luck);
    const moved = await ilo.promise('<move plan="1" at="2027-03-03T09:00"/>', "It is on Wednesday now.");
    expect(lastPrompt()).toContain("Plan 1, for 2027-03-02 08:00: Wish them luck");
    expect(moved.hooks).toMatchObject([
      { state: "rescheduled" },
      { state: "pending", dueAt: "2027-03-03T09:00:00.000Z" },
    ]);
    const { hooks } = await ilo.promise('<cancel plan="1" reason="Called off"/>', "They called it off.");
    expect(hooks).toMatchObject([{ ending: "byAgent" }]);
    expect(await ilo.hooks()).toEqual([]);
    await ilo.stopTicks();
    expect(await passUntil("2027-03-04T00:00Z")).toEqual([]);
    expect((await ilo.runs()).map(({ state }) => state)).toEqual(["rescheduled", "canceled"]);
  });

  test.for(['<cancel plan="1"/>', '<move plan="1" in="2h"/>', luck.replace("/>", ' asked="true"/>')])(
    "is as it was once the reply that changed it is swiped away: %s",
    async (change) => {
      const ilo = await meet(noon);
      await ilo.promise(luck);
      await ilo.chat.swipe((await ilo.promise(change, "Make it 8.")).reply.id);
      await passUntil("2027-03-02T12:00Z");
      expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
    },
  );

  test.for(['<cancel plan="7"/>', '<cancel plan="1"/><wave/>'])(
    "that a reply fails to change is said to stand: %s",
    async (change) => {
      const ilo = await meet(noon);
      await ilo.promise(luck);
      expect((await ilo.promise(change)).hooks).toMatchObject([{ ending: "unreadable" }]);
    },
  );

  test("may not carry off what was said off the record", async () => {
    const ilo = await meet(noon, { memory: true });
    await ilo.chat.update({ kind: "offTheRecord" });
    await ilo.chat.tell("My raft is the Dunlin.");
    await ilo.chat.update({ kind: "companion" });
    const { hooks } = await ilo.promise('<hook in="2h" reason="Ask about the raft Dunlin"/>', "Until later.");
    expect(hooks).toMatchObject([{ ending: "offTheRecord", reason: "" }]);
  });

  test("is not crowded out by what the agent writes meanwhile, nor made late by quiet hours", async () => {
    const ilo = await meet(noon);
    await ilo.promise(luck.replace("08:00", "06:30"));
    model.standing = (call) =>
      call.answer(isLifeTurn(call) ? lifeTurn("<message>Hello?</message>") : "Good luck.");
    expect((await passUntil("2027-03-02T08:01Z")).at(-1).prompt).not.toContain("was never sent");
    expect((await ilo.written()).map(({ text }) => text)).toEqual(["Hello?", "Good luck."]);
  });
});

describe("a reply's change to a hook", () => {
  const edit = async (ilo, { reply }) => {
    const id = randomUUID();
    await ilo.api.chat.editMessage({ id, messageId: reply.id, text: "Corrected." });
    return (await ilo.life.hooksOf({ messageId: id })).hooks;
  };
  async function withDaily(time: string) {
    const ilo = await meet(noon);
    await ilo.plan({ type: "weekly", days: [1, 2, 3, 4, 5, 6, 7], time });
    await ilo.stopTicks();
    return ilo;
  }

  test("outlasts an edit of that reply, and its conversation", async () => {
    const ilo = await withDaily("03:00");
    await edit(ilo, await ilo.promise('<cancel plan="1"/>'));
    await ilo.open({}, "yuki");
    await ilo.api.chat.delete({ conversationId: ilo.chat.conversationId });
    await eraseDeleted();
    expect(await passUntil("2027-03-04T12:00Z")).toEqual([]);
  });

  test("that is kept after an edit sends one message, and one reply makes it once", async () => {
    const ilo = await meet(noon);
    await ilo.promise(luck);
    const hooks = await edit(
      ilo,
      await ilo.promise('<move plan="1" at="2027-03-02T10:00"/><move plan="1" in="3d"/>'),
    );
    await ilo.life.restore({ hookId: hooks.find(({ ending }) => ending === "dormant").id });
    await ilo.stopTicks();
    await passUntil("2027-03-05T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T10:00"]);
  });

  test("to a weekly one follows swipes after a run has passed", async () => {
    const ilo = await withDaily("13:00");
    const { reply } = await ilo.promise('<move plan="1" at="20:00" days="daily"/>', "Make it 20:00.");
    const times = async () => (await ilo.hooks()).map(({ trigger }) => trigger.time);
    await passUntil("2027-03-01T14:00Z");
    await ilo.chat.swipe(reply.id);
    expect(await times()).toEqual(["13:00"]);
    await passUntil("2027-03-02T14:00Z");
    await ilo.api.chat.selectBranch({ messageId: reply.id });
    expect(await times()).toEqual(["20:00"]);
  });

  test("is final once its user has canceled the new one", async () => {
    const ilo = await withDaily("13:00");
    const { reply } = await ilo.promise('<move plan="1" at="20:00"/>');
    await ilo.life.cancel({ hookId: (await ilo.hooks())[0].id });
    await ilo.chat.swipe(reply.id);
    expect(await ilo.hooks()).toEqual([]);
  });
});

describe("triggers", () => {
  test.for([
    ['in="90m"', "2027-03-01T13:30"],
    ['in="1h30m"', "2027-03-01T13:30"],
    ['at="2027-03-02T09:00:00Z"', "2027-03-02T09:00"],
    ['in="1 day"', "2027-03-02T12:00"],
    ['at="9:15"', "2027-03-02T09:15"],
    ['at="18:00" days="thu,sat"', "2027-03-04T18:00"],
    ['after="chat"', "2027-03-01T12:10"],
    ['idle="6h"', "2027-03-01T18:00"],
  ])("%s", async ([when, expected]) => {
    const ilo = await meet(noon);
    await ilo.stopTicks();
    await ilo.promise(`<hook ${when} reason="Check in"/>`);
    await passUntil("2027-03-05T00:00Z");
    expect(await ilo.writtenAt()).toEqual([expected]);
  });

  test("silence is counted from the user's last word", async () => {
    const ilo = await meet(noon);
    await ilo.promise('<hook idle="3h" reason="Check in"/>');
    await ilo.stopTicks();
    await passUntil("2027-03-01T14:00Z");
    await ilo.chat.tell("Still here.");
    expect((await ilo.hooks())[0].dueAt).toMatch(/^2027-03-01T17:00/);
    await passUntil("2027-03-01T21:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T17:00"]);
  });
});

describe("one purpose has one hook", () => {
  test("however it is worded, and whichever track sets it", async () => {
    const ilo = await meet(noon);
    await ilo.promise(luck);
    const twin = '<hook at="2027-03-02T09:30" reason="Say good luck for the interview"/>';
    expect((await ilo.promise(twin)).hooks).toMatchObject([{ ending: "duplicate" }]);
    model.script((call) => call.answer(lifeTurn('<hook at="2027-03-02T08:00" reason="Encourage them"/>')));
    expect(await passUntil("2027-03-01T12:31Z")).toHaveLength(1);
    await ilo.promise('<hook at="2027-03-02T18:00" reason="Ask how the interview went"/>');
    expect(await ilo.hooks()).toHaveLength(2);
  });

  test.for([
    ['at="18:00" reason="Wish them luck at the interview"', 'at="18:00" reason="Say happy birthday"'],
    ['at="18:00" reason="Remind them to call mum"', 'at="18:00" reason="Remind them to call the plumber"'],
    [
      'at="14:00" reason="Wish them luck at the exam"',
      'at="16:30" reason="Wish them luck at the driving test"',
    ],
    ['at="14:00" reason="Wish them luck at the interview"', 'at="16:00" reason="Ask about the interview"'],
    ['at="18:00" reason="提醒她给妈妈打电话"', 'at="18:00" reason="提醒她交水电费"'],
  ])("but two have two: %s, and %s", async ([one, other]) => {
    const ilo = await meet(noon);
    await ilo.promise(`<hook ${one}/><hook ${other}/>`);
    expect(await ilo.hooks()).toHaveLength(2);
  });

  test("and what the user asked for never gives way to what the agent thought of", async () => {
    const ilo = await meet(noon);
    await ilo.promise('<hook at="13:00" reason="Ask about the heart pills"/>');
    await passUntil("2027-03-01T13:05Z");
    await ilo.plan({ type: "once", date: "2027-03-01", time: "15:30" }, "Take the heart pills");
    await ilo.promise('<hook at="17:00" days="daily" reason="Ask whether they took the heart pills"/>');
    await passUntil("2027-03-01T16:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T13:00", "2027-03-01T15:30"]);
  });

  test("but a user may ask for the same reminder twice in a day", async () => {
    const ilo = await meet(noon);
    await ilo.plan({ type: "weekly", days: [1, 2, 3], time: "08:00" }, "Take the pills");
    await ilo.plan({ type: "weekly", days: [1, 2, 3], time: "09:00" }, "Take the pills");
    await expect(
      ilo.plan({ type: "once", date: "2027-03-09", time: "08:00" }, "take pills"),
    ).rejects.toMatchObject({
      cause: { code: "HOOK_REJECTED", reason: { key: "duplicate" } },
    });
  });

  test("when a twin that was dormant comes back", async () => {
    const ilo = await meet(noon);
    const { reply } = await ilo.promise(luck);
    await ilo.api.chat.markMessage({ messageId: reply.id, hidden: true });
    await ilo.promise(luck, "Wish me luck, will you?");
    await ilo.api.chat.markMessage({ messageId: reply.id, hidden: false });
    expect(await ilo.hooks()).toHaveLength(2);
    await passUntil("2027-03-02T20:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
  });
});

describe("admission", () => {
  test("holds a day's hooks to its budget, and all of them to fifty", async () => {
    const ilo = await meet(noon);
    const onDay = (day: number, hour: number) =>
      ilo.plan(
        { type: "once", date: `2027-04-${10 + day}`, time: `${10 + hour}:00` },
        `Errand ${day} ${hour}`,
      );
    for (let hour = 0; hour < 8; hour++) await onDay(0, hour);
    await expect(onDay(0, 8)).rejects.toMatchObject({ cause: { reason: { key: "overBudget" } } });
    for (let more = 0; more < 42; more++) await onDay(1 + (more % 14), Math.floor(more / 14));
    await expect(onDay(19, 0)).rejects.toMatchObject({ cause: { reason: { key: "tooMany" } } });
  });

  test("a request that is sent twice plans once", async () => {
    const ilo = await meet(noon);
    const request = { id: randomUUID(), agentId, trigger: { type: "delay", minutes: 5 }, reason: "Tea" };
    await Promise.all([ilo.life.plan(request), ilo.life.plan(request)]);
    expect(await ilo.hooks()).toHaveLength(1);
  });
});

describe("its user", () => {
  test("can cancel it, undo that, and move it", async () => {
    const ilo = await meet(noon);
    const hookId = await ilo.plan({ type: "delay", minutes: 120 });
    await ilo.life.cancel({ hookId });
    expect(await ilo.hooks()).toEqual([]);
    await expect(ilo.life.reschedule({ hookId, trigger: { type: "chatEnded" } })).rejects.toMatchObject(
      refusal("HOOK_ENDED"),
    );
    jumpTo("2027-03-01T12:30Z");
    await ilo.life.restore({ hookId });
    const [restored] = await ilo.hooks();
    expect(restored.dueAt).toBe("2027-03-01T14:00:00.000Z");

    const past = { type: "once", date: "2027-03-01", time: "06:00" };
    await expect(ilo.life.reschedule({ hookId: restored.id, trigger: past })).rejects.toMatchObject(
      refusal("HOOK_REJECTED"),
    );
    await ilo.life.reschedule({ hookId: restored.id, trigger: { ...past, time: "23:30" } });
    await passUntil("2027-03-02T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T23:30"]);
  });

  test("gets a plan from the Life tab wherever they last wrote", async () => {
    const ilo = await meet(noon);
    await ilo.plan({ type: "delay", minutes: 10 });
    const newer = await ilo.open({}, "yuki");
    await ilo.api.chat.delete({ conversationId: ilo.chat.conversationId });
    await passUntil("2027-03-01T12:11Z");
    expect((await newer.messages()).at(-1)).toMatchObject({ proactive: true });
  });

  test("gets it in an archived chat too, where the agent does not muse", async () => {
    const ilo = await meet(noon);
    await ilo.plan({ type: "delay", minutes: 180 });
    await ilo.chat.update({ archived: true });
    expect(await passUntil("2027-03-01T14:59Z")).toEqual([]);
    await passUntil("2027-03-01T15:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T15:00"]);
  });

  test("gets no message from one canceled while its model was writing", async () => {
    const ilo = await meet(noon);
    const hookId = await ilo.plan({ type: "delay", minutes: 1 });
    jumpTo("2027-03-01T12:01Z");
    model.script(async (call) => {
      await ilo.life.cancel({ hookId });
      call.answer("Too late.");
    });
    await work();
    expect(await ilo.written()).toEqual([]);
    expect(await ilo.runs()).toMatchObject([{ state: "canceled" }]);
  });
});

describe("what a hook derives from", () => {
  const anvil = '<hook at="2027-03-02T08:00" reason="Ask about the key under the anvil"/>';

  test("takes it along when swiped away, and brings it back", async () => {
    const ilo = await meet(noon);
    const { reply } = await ilo.promise(anvil);
    await ilo.chat.swipe(reply.id);
    await ilo.chat.tell("Anything planned?");
    expect(lastPrompt()).not.toContain("anvil");
    expect(await ilo.hooks()).toEqual([]);
    expect(await ilo.journal()).toEqual([]);
    await ilo.api.chat.selectBranch({ messageId: reply.id });
    expect(await ilo.hooks()).toHaveLength(1);
  });

  test("says so under an edited reply, where its user can keep it all the same", async () => {
    const ilo = await meet(noon);
    const id = randomUUID();
    await ilo.api.chat.editMessage({ id, messageId: (await ilo.promise(anvil)).reply.id, text: "I shall." });
    const [dormant] = (await ilo.life.hooksOf({ messageId: id })).hooks;
    expect(dormant.ending).toBe("dormant");
    await ilo.life.restore({ hookId: dormant.id });
    expect((await ilo.life.hooksOf({ messageId: id })).hooks).toMatchObject([{ state: "pending" }]);
    await passUntil("2027-03-02T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
  });

  test("keeps it from being sent while out of view", async () => {
    const ilo = await meet(noon);
    await ilo.chat.swipe((await ilo.promise(anvil)).reply.id);
    const calls = await passUntil("2027-03-02T12:00Z");
    expect(calls.filter(({ prompt }) => prompt.includes("anvil"))).toEqual([]);
    expect(await ilo.runs()).toMatchObject([{ state: "canceled", ending: "dormant" }]);
  });

  test("erases its words everywhere once deleted for good", async () => {
    const ilo = await meet(noon);
    const { askedId } = await ilo.promise(anvil.replace("anvil", "bellows"), "The key is under the bellows.");
    await ilo.chat.tell("Good.");
    expect(lastPrompt()).toContain("Plan 1");
    await ilo.api.chat.deleteMessages({ id: randomUUID(), messageId: askedId, scope: "message" });
    await eraseDeleted();
    expect(await tablesHolding("bellows")).toEqual([]);
  });

  test("and when its memory is forgotten", async () => {
    const ilo = await meet(noon, { memory: true });
    await ilo.promise(anvil.replace("anvil", "crucible"), "The key is under the crucible.");
    const { memories } = await ilo.api.memory.list({ agentId });
    await ilo.api.memory.forget({ id: memories.find(({ text }) => text.includes("crucible")).id });
    expect(
      (await tablesHolding("crucible")).filter((table) => /hooks|journal|audit|prompt/.test(table)),
    ).toEqual([]);
    expect(await ilo.hooks()).toEqual([]);
  });

  test("keeps it from another persona, and with memory off from another conversation", async () => {
    const remembered = await meet(noon, { memory: true });
    await remembered.promise(anvil);
    expect(await remembered.promptFor("Hello", {}, "yuki")).toContain("anvil");
    const personaId = randomUUID();
    await remembered.api.personas.create({ id: personaId, name: "Wren", description: "", isDefault: false });
    expect(await remembered.promptFor("Hello", { personaId }, "yuki")).not.toContain("anvil");
    await remembered.chat.update({ personaId });
    expect(await remembered.promptFor("Hello", { personaId }, "yuki")).not.toContain("anvil");
    expect(await remembered.promptFor("Hello", { kind: "offTheRecord" }, "yuki")).not.toContain("anvil");

    const forgotten = await meet(noon);
    await forgotten.promise(anvil);
    expect(await forgotten.promptFor("Hello", {}, "yuki")).not.toContain("anvil");
  });
});
