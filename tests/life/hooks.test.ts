import { describe, expect, test } from "vitest";
import { isLifeTurn, lifeTurn, startLifeInstance, withActs } from "./life-instance.ts";

const { meet, passUntil, model, agentId, lastPrompt, sql } = await startLifeInstance();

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
