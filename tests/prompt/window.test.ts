import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitWindow, tokensOf } from "../../server/runtime/brain/prompt/history-window.ts";

const run = { seed: 3, numRuns: 200 };
const sizes = (length: number) =>
  fc.array(fc.integer({ min: 20, max: 200 }), { minLength: length, maxLength: length });
const linesOf = (tokens: number[]) =>
  tokens.map((size, depth) => ({ speaker: "user" as const, text: "", tokens: size, depth }));

/** The window's start on each turn of a conversation that grows by two messages a turn. */
function starts(all: ReturnType<typeof linesOf>, stored: boolean, budgetAt: (turn: number) => number) {
  const found: number[] = [];
  for (let length = 1; length <= all.length; length += 2) {
    const budget = budgetAt(found.length);
    const carry = stored && found.length > 0 ? { windowFrom: found.at(-1) } : undefined;
    const window = fitWindow({ lines: all.slice(0, length), whole: true, stored, carry }, budget);
    expect(window.at(-1)).toBe(all[length - 1]);
    expect(tokensOf(window)).toBeLessThanOrEqual(budget);
    found.push(window[0].depth);
  }
  return found;
}

test("a fresh window holds everything, or between 80% and all of its budget", async () => {
  await fc.assert(
    fc.property(
      sizes(200),
      fc.integer({ min: 1000, max: 30_000 }),
      fc.boolean(),
      (tokens, budget, stored) => {
        const lines = linesOf(tokens);
        const kept = tokensOf(fitWindow({ lines, whole: true, stored }, budget));
        expect(kept).toBeLessThanOrEqual(budget);
        expect(kept).toBeGreaterThanOrEqual(tokensOf(lines) <= budget ? tokensOf(lines) : 0.8 * budget);
      },
    ),
    run,
  );
});

test.for([
  ["a stored chat", true, () => 25_000],
  ["a client's own history", false, () => 25_000],
  ["a chat whose lore comes and goes", true, (turn: number) => (turn % 3 ? 25_000 : 21_000)],
] as const)("in %s the start only moves forward, and on few turns", async ([, stored, budgetAt]) => {
  await fc.assert(
    fc.property(sizes(600), (tokens) => {
      const found = starts(linesOf(tokens), stored, budgetAt);
      expect(found).toEqual(found.toSorted((a, b) => a - b));
      expect(new Set(found).size).toBeLessThanOrEqual(16);
    }),
    { ...run, numRuns: 20 },
  );
});

test("the window opens up again for a larger context", () => {
  const lines = linesOf(Array(100).fill(100));
  expect(fitWindow({ lines, whole: true, stored: true, carry: { windowFrom: 90 } }, 20_000)).toEqual(lines);
});

test("the newest message is kept whole, even when nothing fits", () => {
  const lines = linesOf([50, 5000]);
  expect(fitWindow({ lines, whole: true, stored: true }, -10)).toEqual(lines.slice(1));
});
