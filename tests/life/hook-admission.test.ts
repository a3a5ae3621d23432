import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { lifeTurn, startLifeInstance } from "./life-instance.ts";

const { meet, passUntil, model, agentId } = await startLifeInstance();

const noon = "2027-03-01T12:00Z";
const luck = '<hook at="2027-03-02T08:00" reason="Wish them luck at the interview"/>';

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
