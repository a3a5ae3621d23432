import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tokensToSkip } from "../../server/runtime/brain/history-window.ts";

const budgets = fc.integer({ min: 500, max: 200_000 });
const totals = fc.integer({ min: 50, max: 50_000_000 });
const run = { seed: 3, numRuns: 500 };

test("the window fits its budget, and keeps everything or at least 80% of the budget", async () => {
  await fc.assert(
    fc.property(budgets, fc.oneof(totals, budgets), (budget, total) => {
      const kept = total - tokensToSkip(total, 50, budget);
      expect(kept).toBeLessThanOrEqual(budget);
      expect(kept).toBeGreaterThanOrEqual(total <= budget ? total : 0.8 * budget);
    }),
    run,
  );
});

test("the window's start only moves forward, and on few turns", async () => {
  await fc.assert(
    fc.property(budgets, totals, (budget, total) => {
      const turnTokens = Math.floor(budget / 100);
      const starts = Array.from({ length: 100 }, (_, turn) =>
        tokensToSkip(total + turn * turnTokens, turnTokens, budget),
      );
      expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      expect(new Set(starts).size).toBeLessThanOrEqual(7);
    }),
    run,
  );
});

test("the newest turn is kept whole, even when nothing fits", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -1000, max: 1000 }), totals, totals, (budget, older, newest) => {
      expect(tokensToSkip(older + newest, newest, budget)).toBeLessThanOrEqual(older);
    }),
    run,
  );
});
