import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { startMemoryInstance } from "./memory-instance.ts";

// The clock stands at Tuesday, 5 January 2027.
const { join, miraId } = await startMemoryInstance();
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
])("the fact %s is stored as %s", async ([text, stored]) => {
  const id = randomUUID();
  await user.api.memory.add({ id, agentId: miraId, text });

  expect((await user.api.memory.describe({ id })).memory.text).toBe(stored);
});
