import { afterAll, expect, test } from "vitest";
import { noRoutine } from "#contracts/routine.ts";
import { cardFormats } from "#contracts/transfer.ts";
import { createAgent } from "../agents/library.ts";
import { v3Card } from "../support/card-files.ts";
import { startInstance } from "../support/instance.ts";
import { openLibrary } from "./library.ts";

const instance = await startInstance();
afterAll(instance.close);

const night = { days: [5, 6], from: "22:00", to: "06:00", activity: "rowing {{user}} home" };
const routine = { clock: "world" as const, entries: [night] };
const cardWith = (wayfolk: object) => v3Card({ name: "Wren", extensions: { wayfolk } });

test.for(cardFormats)("a routine and its translation travel in a %s card", async (format) => {
  const [mine, yours] = [await openLibrary(instance), await openLibrary(instance)];
  const translated = { ...routine, entries: [{ ...night, activity: "在划船" }] };
  const translations = { "zh-CN": { name: "小鹪", routine: translated } };
  const { handle, read } = await createAgent(mine.api, { name: "Wren", routine, translations });
  const file = await mine.download(handle, format);
  expect(await yours.soulOf(file)).toEqual((await read()).soul);
  expect(await mine.add(file)).toMatchObject({ handle, duplicate: true });
});

test("cards that differ only in their routine are two agents", async () => {
  const { add } = await openLibrary(instance);
  await add(cardWith({ routine }));
  expect(await add(cardWith({ routine: { ...routine, clock: "user" } }))).toMatchObject({ duplicate: false });
});

test("a routine that was emptied leaves the card", async () => {
  const { add, revise, exported } = await openLibrary(instance);
  const { handle } = await add(cardWith({ routine, tagline: "Rows." }));
  await revise(handle, { routine: noRoutine });
  expect((await exported(handle)).data.extensions.wayfolk).toEqual({ tagline: "Rows." });
});

test.for([["all day"], [7], [{ entries: "none" }], [{ entries: [null, { ...night, from: "dusk" }] }]])(
  "a routine of %j costs the card nothing, and comes out as it went in",
  async ([bad]) => {
    const { add, read, exported } = await openLibrary(instance);
    const wayfolk = { routine: bad, translations: { "zh-CN": { name: "小鹪", routine: bad } } };
    const { handle } = await add(cardWith(wayfolk));
    const { soul } = await read(handle);
    expect([soul.routine, soul.translations?.["zh-CN"]?.routine]).toEqual([undefined, undefined]);
    expect((await exported(handle)).data.extensions.wayfolk).toEqual(wayfolk);
  },
);

test("a routine that was written by hand keeps the stretches that can be read", async () => {
  const { soulOf } = await openLibrary(instance);
  const entries = [{ ...night, days: "Fri, Sat", from: "10pm", to: "6:00" }, { activity: "resting" }];
  expect((await soulOf(cardWith({ routine: { Clock: "Ｗorld.", Entries: entries } }))).routine).toEqual(
    routine,
  );
});
