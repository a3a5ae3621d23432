import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

// The clock stands at Tuesday, 5 January 2027.
const { join, miraId, clock } = await startMemoryInstance();
const user = await join();

test.for([
  ["Flies to Oslo next Friday.", "Flies to Oslo on 2027-01-15."],
  [
    "Must finish by tomorrow; tomorrow's train is early.",
    "Must finish by 2027-01-06; 2027-01-06's train is early.",
  ],
  ["Moved two weeks ago, and married last year.", "Moved around 2026-12-22, and married in 2026."],
  ["Sat for three days, and may march now.", "Sat for three days, and may march now."],
  ["后天有面试，下个月搬家。", "2027-01-07有面试，2027-02搬家。"],
  ["以后天天跑步。", "以后天天跑步。"],
  ["女儿聪明天真，2020年前住在北京。", "女儿聪明天真，2020年前住在北京。"],
  ["过去年轻时唱过歌。", "过去年轻时唱过歌。"],
  [
    "Learnt Spanish in three months, and will leave in two days.",
    "Learnt Spanish in three months, and will leave on 2027-01-07.",
  ],
  ["Loves the song Yesterday.", "Loves the song Yesterday."],
])("a model's fact %s is stored as %s", async ([text, stored]) => {
  await (await user.open()).tell("Hm", `Hm.${sidecar(text)}`);

  expect((await user.facts())[0]).toBe(stored);
});

test("a person's own words stay, and a correction does not date them again", async () => {
  const id = randomUUID();
  await user.api.memory.add({ id, agentId: miraId, text: "My exam is tomorrow." });
  clock.advance(3 * 86_400_000);

  const { text, version } = (await user.api.memory.describe({ id })).memory;
  await user.api.memory.correct({ id, version, text: text.replace("exam", "test") });

  expect((await user.api.memory.describe({ id })).memory.text).toBe("My test is tomorrow (2027-01-06).");
});
