import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/chat-instance.ts";
import { startLifeInstance } from "./life-instance.ts";

const { meet, work, jumpTo, passUntil, model, eraseDeleted } = await startLifeInstance();

const noon = "2027-03-01T12:00Z";
const luck = '<hook at="2027-03-02T08:00" reason="Wish them luck at the interview"/>';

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
