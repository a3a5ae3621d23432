import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { countTurnTokens } from "../../server/runtime/brain/count-tokens.ts";

test("a model's special tokens count as the plain text that they are", () => {
  expect(countTurnTokens("<|endoftext|>")).toBeGreaterThan(countTurnTokens("end") + 1);
});

test("counting keeps nothing of the words it counted", () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const heapAfterCounting = (first: number) => {
    for (let word = first; word < first + 10; word++) countTurnTokens("雪".repeat(30_000 + word));
    collectGarbage();
    return process.memoryUsage().heapUsed;
  };
  const warm = heapAfterCounting(0);
  expect(heapAfterCounting(10) - warm).toBeLessThan(2 ** 20);
});
