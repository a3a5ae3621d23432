import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Seam } from "../../server/runtime/brain/seam.ts";
import { cutAt, cuts } from "../support/cuts.ts";

function join(before: string, pieces: string[]) {
  const seam = new Seam(before);
  return before + pieces.map((piece) => seam.push(piece)).join("") + seam.end();
}

const replies = [
  '"The tulips came on the early boat," she says. "Mind the bucket, it leaks." 🦊 She laughs.',
  "“今天早上的船送来了一批郁金香，颜色比去年的还要好看得多。”\n\n“小心那只水桶🦊，它漏水。”",
];

test("wherever a reply was cut, an echo or a fresh start restores it exactly", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...replies), cuts, (reply, places) => {
      for (let length = 1; length < [...reply].length; length++) {
        const before = [...reply].slice(0, length).join("").trimEnd();
        const echoed = new Seam(before).echo + reply.slice(before.length);
        expect(join(before, cutAt(echoed, places))).toBe(reply);
        expect(join(before, cutAt(reply, places))).toBe(reply);
      }
    }),
    { seed: 4, numRuns: 40 },
  );
});

test.each([
  ["She opens the", "gate.", "She opens the gate."],
  ["She opens the gate", ", slowly.", "She opens the gate, slowly."],
  ["她打开了", "大门。", "她打开了大门。"],
  ["She waits", "She sighs.", "She waits She sighs."],
  ['She says, "Come in.', '"', 'She says, "Come in."'],
  ["He knocks, and waits", "...and waits.", "He knocks, and waits."],
])("a model that does not echo %j loses nothing", (before, continuation, whole) => {
  expect(join(before, [...continuation])).toBe(whole);
});

test.each([
  "she stepped into the garden.",
  "the lamp in hand, and at last she stepped into the garden.",
  "...stepped into the garden.",
  '"into the garden.',
])("an echo of another length, %j, repeats nothing", (continuation) => {
  const before = "She waited with the lamp in hand, and at last she stepped into the gar";
  expect(join(before, [continuation])).toBe(`${before}den.`);
  expect(join(before, [...continuation])).toBe(`${before}den.`);
});
