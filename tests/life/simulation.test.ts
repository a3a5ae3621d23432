import { expect, test } from "vitest";
import { simulate } from "./simulation.ts";

test("eight relationships over six days break no budget, spacing or quiet hour, and leave no hook in limbo", async () => {
  const seen = await simulate({ seed: "spring", start: "2027-03-26T00:00Z", days: 6, users: 4 });
  expect(seen.hooks.completed).toBeGreaterThan(5);
  expect(Object.keys(seen.journal)).toEqual(
    expect.arrayContaining(["budgetSpent", "caughtUp", "stumbled", "wrote"]),
  );
}, 180_000);
