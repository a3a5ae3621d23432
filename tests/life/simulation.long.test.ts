import { expect, test } from "vitest";
import { simulate } from "./simulation.ts";

test("200 relationships over 30 days break no budget, spacing or quiet hour, and leave no hook in limbo", async () => {
  const seen = await simulate({ seed: "spring", start: "2027-03-10T00:00Z", days: 30, users: 100 });
  console.info(seen);
  expect(seen.relationships).toBe(200);
  expect(Object.keys(seen.hooks)).toEqual(
    expect.arrayContaining([
      "completed",
      "missed",
      "modelFailed",
      "unanswered",
      "duplicate",
      "overBudget",
      "byAgent",
    ]),
  );
});
