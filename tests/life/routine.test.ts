import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { locales } from "#contracts/locale.ts";
import { noRoutine, type Routine } from "#contracts/routine.ts";
import { soulIn } from "#contracts/soul-fields.ts";
import { createAgent, locale } from "../agents/library.ts";
import { startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import type { ModelCall } from "../support/scripted-model.ts";

const instance = await startInstance();
const { api, account } = await instance.signUp("Ilo");
const { model } = instance;
afterAll(instance.close);

const everyDay = [1, 2, 3, 4, 5, 6, 7];
const shop = { days: [1, 2, 3, 4, 5], from: "09:00", to: "18:00", activity: "at the shop" };
const routine: Routine = { clock: "user", entries: [shop] };
const changed = (changes: object): Routine => ({ ...routine, entries: [{ ...shop, ...changes }] });

test("a change to any part of a routine is a version, which history shows and can undo", async () => {
  const { agentId, revise } = await createAgent(api, { name: "Wren", routine });
  const edits = [
    changed({ days: [6] }),
    changed({ from: "10:00" }),
    changed({ to: "17:00" }),
    changed({ activity: "out" }),
    { ...routine, clock: "world" as const },
  ];
  for (const edit of edits) {
    const { version } = await revise({ routine: edit });
    expect(await api.agents.diff({ agentId, from: 1, to: version })).toMatchObject([
      { path: "routine", routines: { before: routine, after: edit } },
    ]);
    expect(await api.agents.restore({ agentId, version: 1 })).toMatchObject({
      version: version + 1,
      soul: { routine },
    });
  }
});

test("an empty routine is as none, and the same one again makes no version", async () => {
  const { revise } = await createAgent(api);
  expect(await revise({ routine: { clock: "world", entries: [] } })).toMatchObject({ version: 1 });
  expect(await revise({ routine })).toMatchObject({ version: 2 });
  expect(await revise({ routine: changed({ days: [5, 4, 3, 2, 1] }) })).toMatchObject({ version: 2 });
  expect(await revise({ routine: noRoutine })).toMatchObject({ version: 3 });
});

test("a routine and another field are saved at once, and two routines conflict", async () => {
  const { open, read } = await createAgent(api);
  const save = await open();
  await Promise.all([save({ routine }), save({ voice: "Low." })]);
  expect((await read()).soul).toMatchObject({ routine, voice: "Low." });
  expect(await outcomeOf(save({ routine: changed({ to: "12:00" }) }))).toBe("EDIT_CONFLICT");
});

test.for([{ days: [] }, { days: [8] }, { from: "9:00" }, { to: "24:00" }, { activity: " " }])(
  "a stretch with %j is refused",
  async (fault) => {
    const { revise } = await createAgent(api);
    expect(await outcomeOf(revise({ routine: changed(fault) }))).toBe("BAD_INPUT");
  },
);

test("a translation has the original's routine until it is given its own", async () => {
  const inChinese = (own?: Routine) => ({ translations: { "zh-CN": { name: "小鹪", routine: own } } });
  const { agentId, revise } = await createAgent(api, { name: "Wren", routine, ...inChinese() });
  const heldBy = async (own: Routine) => soulIn((await revise(inChinese(own))).soul, "zh-CN");
  const own = changed({ activity: "在看店" });
  expect(await heldBy(noRoutine)).toMatchObject({ name: "小鹪", routine });
  expect(await heldBy(own)).toMatchObject({ routine: own });
  expect(await api.agents.diff({ agentId, from: 1, to: 2 })).toMatchObject([
    { path: "zh-CN.routine", routines: { before: noRoutine, after: own } },
  ]);
});

test.for(["mira", "yuki"])("%s has a day in each language, and so has a copy", async (handle) => {
  const { view, soul, inHub } = await api.agents.read({ handle, locale });
  const copied = await api.agents.duplicate({ id: randomUUID(), agentId: view.id });
  const copy = await api.agents.read({ handle: copied.handle, locale });
  expect([inHub, copy.inHub]).toEqual([false, true]);
  const routines = locales.map((each) => soulIn(soul, each).routine);
  expect(routines.map((each) => each?.clock)).toEqual(["world", "world"]);
  expect(routines[0]).not.toEqual(routines[1]);
  expect(locales.map((each) => soulIn(copy.soul, each).routine)).toEqual(routines);
});

const wren = await createAgent(api, { name: "Wren", description: "{{char}} ferries {{user}} across." });
const saying =
  (content: string, reason = "stop") =>
  (call: ModelCall) =>
    call.answerJson(200, {
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: reason }],
    });
const draft = () => api.agents.draftRoutine({ agentId: wren.agentId, locale });
function draftFrom(entries: object[]) {
  model.script(saying(JSON.stringify({ entries })));
  return draft();
}

test("a draft comes from the Soul and the world in the editor's language, and saves nothing", async () => {
  model.script(saying(JSON.stringify(routine)));
  expect(await api.agents.draftRoutine({ agentId: wren.agentId, locale: "zh-CN" })).toEqual([shop]);
  for (const part of ["Wren ferries {{user}} across.", "中转站", "Simplified Chinese"]) {
    expect(model.calls.at(-1)?.prompt).toContain(part);
  }
  expect(await wren.read()).toMatchObject({ version: 1 });
  const audited = await instance.wayfolk.platform.db.auditEntry.findFirst({
    where: { chainId: account.id },
    orderBy: { seq: "desc" },
  });
  expect(audited).toMatchObject({ type: "routine.drafted", payload: { outcome: "drafted" } });
});

test.for([
  ["9:00", "09:00"],
  ["24:00", "00:00"],
  ["18:30:00", "18:30"],
  ["6pm", "18:00"],
  ["12 AM", "00:00"],
  ["12:15 p.m.", "12:15"],
  ["7.45", "07:45"],
  ["0930", "09:30"],
  [7, "07:00"],
  ["Noon", "12:00"],
  ["１８：００", "18:00"],
  ["下午3点半", "15:30"],
  ["晚上12点", "00:00"],
])("a drafted time of %j is %s", async ([to, meant]) => {
  expect(await draftFrom([{ ...shop, to }])).toEqual([{ ...shop, to: meant }]);
});

test.for([
  ["weekdays", [1, 2, 3, 4, 5]],
  [
    ["Weekends", "Mon"],
    [1, 6, 7],
  ],
  ["every day", everyDay],
  [null, everyDay],
  ["Tuesday to Thursday", [2, 3, 4]],
  ["Fri–Mon", [1, 5, 6, 7]],
  ["daily except Sundays", [1, 2, 3, 4, 5, 6]],
  [
    [0, "6"],
    [6, 7],
  ],
  ["周二至周六", [2, 3, 4, 5, 6]],
  ["周一、三、五", [1, 3, 5]],
  ["每天，周一除外", [2, 3, 4, 5, 6, 7]],
])("drafted days of %j are %j", async ([days, meant]) => {
  expect(await draftFrom([{ ...shop, days }])).toEqual([{ ...shop, days: meant }]);
});

test("a draft leaves out what it repeats and what cannot be read", async () => {
  const faults = [{ from: "dawn" }, { to: "25:00" }, { days: "sometimes" }, { activity: "" }, {}];
  expect(await draftFrom([shop, ...faults.map((fault) => ({ ...shop, ...fault }))])).toEqual([shop]);
});

const written = JSON.stringify(shop);
test.for([
  ["a fence and chatter", `Here:\n\`\`\`json\n{"entries": [${written}]}\n\`\`\``, "stop"],
  ["a bare list", `[${written}, ${written}]`, "stop"],
  [
    "other names",
    "{Schedule: [{Start: '9am', End: '6pm', Activity: 'at the shop', Day: 'Mon-Fri'},]}",
    "stop",
  ],
  [
    "an answer that was cut off",
    `{"entries": [${written}, {"from": "18:00", "to": "19:00", "activity": "coo`,
    "length",
  ],
])("a draft is read from %s", async ([, text = "", reason]) => {
  model.script(saying(text, reason));
  expect(await draft()).toEqual([shop]);
});

test("a model that writes no routine gets a second chance, and no third", async () => {
  model.script(saying("Wren is busy."), saying(JSON.stringify(routine)));
  expect(await draft()).toEqual([shop]);
  model.script(saying("Wren is busy."), saying('{"entries": []}'));
  expect(await outcomeOf(draft())).toBe("MODEL_BAD_DRAFT");
});
