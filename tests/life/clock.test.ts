import { describe, expect, test } from "vitest";
import { isLifeTurn, lifeTurn, startLifeInstance } from "./life-instance.ts";

const {
  meet,
  work,
  jumpTo,
  passUntil,
  model,
  agentId,
  lastPrompt,
  secondWorker,
  wayfolk,
  sql,
  signUp,
  clock,
} = await startLifeInstance();

const daily = (time: string) => ({ type: "weekly", days: [1, 2, 3, 4, 5, 6, 7], time });
const moveTo = async (user, timeZone: string) =>
  user.api.account.update({
    changes: { timeZone },
    seen: { timeZone: (await (await user.freshApi()).account.me()).timeZone },
  });

describe("the user's clock", () => {
  test("is the one for the prompt, the routine and quiet hours", async () => {
    const ilo = await meet("2027-01-05T22:10Z", { timeZone: "Asia/Seoul" });
    const routine = { entries: [{ days: [3], from: "07:00", to: "09:00", activity: "baking for {{user}}" }] };
    const { handle } = await ilo.api.agents.create({
      id: crypto.randomUUID(),
      soul: { name: "Wren", routine },
    });
    const chat = await ilo.open({}, handle);
    const calls = model.calls.length;
    await chat.tell("Morning.");
    expect(model.calls).toHaveLength(calls + 1);
    expect(lastPrompt()).toContain("Wednesday, 6 January 2027 at 07:10");
    expect(lastPrompt()).toContain(`Wren is baking for ${ilo.account.name} until 09:00`);
    expect((await ilo.life.glance({ conversationId: chat.conversationId })).status).toEqual({
      activity: `baking for ${ilo.account.name}`,
      until: "2027-01-06T00:00:00.000Z",
    });
    expect((await ilo.overview()).standstill).toBe("quietHours");
    const [first] = await passUntil("2027-01-06T01:00Z");
    expect(first.at).toBe("2027-01-05T23:00:00.000Z");
  });

  test.for([
    [
      "does not exist",
      "2027-03-26T12:00Z",
      "2027-03-29T12:00Z",
      ["03-27T01:30", "03-28T01:30", "03-29T00:30"],
    ],
    ["comes twice", "2027-10-29T12:00Z", "2027-11-01T12:00Z", ["10-30T00:30", "10-31T00:30", "11-01T01:30"]],
  ])("sends a daily 02:30 once on the day when it %s", async ([, from, to, expected]) => {
    const ilo = await meet(from, { timeZone: "Europe/Berlin" });
    await ilo.plan(daily("02:30"));
    await ilo.stopTicks();
    await passUntil(to);
    expect(await ilo.writtenAt()).toEqual(expected.map((time) => `2027-${time}`));
  });

  test("takes times of day along to a new zone, once a date, and leaves a delay alone", async () => {
    const ilo = await meet("2027-03-01T06:00Z", { timeZone: "Europe/Berlin" });
    await ilo.plan(daily("08:00"));
    await ilo.plan({ type: "once", date: "2027-03-01", time: "15:00" }, "Ask about the flight");
    await ilo.plan({ type: "delay", minutes: 360 }, "Stretch your legs");
    await ilo.stopTicks();
    await passUntil("2027-03-01T09:00Z");
    await moveTo(ilo, "America/New_York");
    await ilo.stopTicks();
    await passUntil("2027-03-02T14:00Z");
    await moveTo(ilo, "Asia/Tokyo");
    await ilo.stopTicks();
    await passUntil("2027-03-03T12:00Z");
    expect(await ilo.writtenAt()).toEqual(
      ["01T07:00", "01T12:00", "01T20:00", "02T13:00", "02T23:00"].map((time) => `2027-03-${time}`),
    );
  });
});

describe("quiet hours", () => {
  const evening = "2027-03-01T20:00Z";

  test("hold back what the agent thought of, and say so beforehand", async () => {
    const ilo = await meet(evening);
    const { hooks } = await ilo.promise('<hook at="2027-03-02T07:30" reason="Wish them luck"/>');
    expect(hooks).toMatchObject([{ asked: false, heldUntil: "2027-03-02T08:00:00.000Z" }]);
    const calls = await passUntil("2027-03-02T09:00Z");
    expect(calls.filter(({ at }) => at > "2027-03-01T22:00" && at < "2027-03-02T08:00")).toEqual([]);
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
  });

  test("let through a time that the user named, and not one that a model only says they did", async () => {
    const ilo = await meet(evening);
    const wake = '<hook at="06:00" asked="true" reason="Wake them"/>';
    expect((await ilo.promise(wake, "Good night.")).hooks).toMatchObject([{ asked: false }]);
    expect((await ilo.promise(wake, "Wake me at six.")).hooks).toMatchObject([
      { state: "rescheduled" },
      { asked: true, heldUntil: null },
    ]);
    await passUntil("2027-03-02T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T06:00"]);
  });

  test("that are changed release what they held", async () => {
    const ilo = await meet(evening);
    await ilo.promise('<hook at="22:15" reason="Say good night"/>');
    await passUntil("2027-03-01T22:20Z");
    await ilo.life.setPreferences({ changes: { quietFrom: "23:00" }, seen: { quietFrom: "22:00" } });
    await work();
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T22:20"]);
  });

  test("that begin while the model is writing keep its message back", async () => {
    const ilo = await meet("2027-03-01T21:00Z");
    await ilo.promise('<hook at="21:59" reason="Say good night"/>');
    await ilo.stopTicks();
    jumpTo("2027-03-01T21:59:59Z");
    model.script((call) => {
      clock.advance(2000);
      call.answer("Good night.");
    });
    await work();
    expect(await ilo.written()).toEqual([]);
    expect(await ilo.runs()).toMatchObject([{ state: "pending" }]);
  });
});

describe("a slot has one message", () => {
  test("with two workers, and two requests for it", async () => {
    const ilo = await meet("2027-03-01T08:30Z");
    const other = await secondWorker();
    await Promise.allSettled([ilo.plan(daily("09:00")), ilo.plan(daily("09:00"))]);
    await ilo.stopTicks();
    jumpTo("2027-03-01T09:00Z");
    await Promise.all([work(), work(other)]);
    await other.close();
    expect(await ilo.writtenAt()).toEqual(["2027-03-01T09:00"]);

    const [done, next] = await ilo.runs();
    const again = `UPDATE hooks SET state = 'completed', slot = $2, "wakeAt" = NULL, "endedAt" = now() WHERE id = $1`;
    await expect(sql(again, [next.id, done.slot])).rejects.toThrow("hooks_once_a_slot");
  });

  test("when a worker that was given up for dead answers after another has taken over", async () => {
    const ilo = await meet("2027-03-01T08:30Z");
    await ilo.plan(daily("09:00"));
    await ilo.stopTicks();
    jumpTo("2027-03-01T09:00Z");
    const stalled = await secondWorker({ ...clock, after: () => () => {} });
    const called = model.nextCall();
    const working = work(stalled);
    const call = await called;
    jumpTo("2027-03-01T09:01Z");
    await wayfolk.runtime.chat.recoverWorkflows();
    await work();
    call.answer("From the stalled worker.");
    await working;
    await stalled.close();
    expect(await ilo.written()).toMatchObject([{ text: "Thinking of you." }]);
    expect(await sql("SELECT category FROM audit_entries WHERE type = 'turn.failed'")).toEqual([
      { category: "life" },
    ]);
  });

  test("after three days down there is one catch-up, the missed runs are recorded, and the schedule goes on", async () => {
    const ilo = await meet("2027-03-01T08:30Z");
    await ilo.plan(daily("09:00"));
    await ilo.promise('<hook at="2027-03-02T14:00" reason="Wish them luck"/>');
    await ilo.stopTicks();
    jumpTo("2027-03-04T12:00Z");
    const [catchUp] = await passUntil("2027-03-05T12:00Z");
    expect(catchUp.prompt).toContain("such as asking how it went");
    expect(await ilo.writtenAt()).toEqual([expect.stringMatching(/^2027-03-04T12:0/), "2027-03-05T09:00"]);
    const journal = await ilo.journal();
    expect(journal.filter(({ ending }) => ending === "missed")).toHaveLength(4);
    expect(journal.filter(({ type }) => type === "caughtUp")).toHaveLength(1);
  });

  test("and the same after an admin's pause, and after Life was off", async () => {
    const ilo = await meet("2027-03-01T08:30Z");
    const admin = await signUp("Admin", "admin");
    await ilo.plan(daily("09:00"));
    await admin.api.life.pause({ paused: true });
    expect((await ilo.overview()).standstill).toBe("paused");
    expect(await passUntil("2027-03-03T12:00Z")).toEqual([]);
    expect(await wayfolk.runtime.life.isDue()).toBe(false);
    await admin.api.life.pause({ paused: false });
    expect(await wayfolk.runtime.life.isDue()).toBe(true);
    await ilo.stopTicks();
    await passUntil("2027-03-04T12:00Z");
    await ilo.life.configure({ agentId, cadence: "off" });
    await passUntil("2027-03-06T12:00Z");
    await ilo.life.configure({ agentId, cadence: "low" });
    await passUntil("2027-03-07T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-03T12:00", "2027-03-04T09:00", "2027-03-07T09:00"]);
  });
});

describe("a provider that fails", () => {
  const refuse = (call) => call.answerJson(500, { error: { message: "busy" } });

  test("is tried again after longer and longer waits, for nothing", async () => {
    const ilo = await meet("2027-03-01T11:00Z");
    await ilo.plan(daily("12:00"));
    await ilo.stopTicks();
    model.script(refuse, refuse, (call) => call.answerJson(429, { error: "slow" }, { "retry-after": "900" }));
    const calls = await passUntil("2027-03-01T12:10Z");
    expect(await ilo.hooks()).toMatchObject([{ state: "pending", failure: { code: "MODEL_RATE_LIMITED" } }]);
    expect((await ilo.overview()).spentTokens).toBe(0);
    calls.push(...(await passUntil("2027-03-01T13:00Z")));
    expect(calls.map(({ at }) => at.slice(11, 19))).toEqual(["12:00:00", "12:00:30", "12:02:30", "12:17:30"]);
    expect(await ilo.written()).toHaveLength(1);
  });

  test("five times fails that run, says so, and leaves the next", async () => {
    const ilo = await meet("2027-03-01T11:00Z");
    await ilo.plan(daily("12:00"));
    model.standing = (call) => (isLifeTurn(call) ? call.answer(lifeTurn()) : refuse(call));
    expect((await passUntil("2027-03-01T20:00Z")).filter((call) => !isLifeTurn(call))).toHaveLength(5);
    expect(await ilo.runs()).toMatchObject([{ state: "failed" }, { state: "pending", slot: "2027-03-02" }]);
    expect(await ilo.life.away({ agentId })).toMatchObject([
      { ending: "modelFailed", failure: { code: "MODEL_FAILED" } },
    ]);
  });
});
