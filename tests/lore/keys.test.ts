import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findSlowKeys, isKnownSlow } from "../../server/runtime/lore/keys/slow-keys.ts";
import { book, fires, scan } from "./scan.ts";

test.for([
  ["ash", "Ash, look", true],
  ["ash", "washing", false],
  ["ash", "ash_tray ash2", false],
  ["кот", "Кот спит", true],
  ["кот", "который", false],
  ["caf", "un café", false],
  ["café", "un CAFE\u0301 noir", true],
  ["οδός", "Η ΟΔΌΣ", true],
  ["灯台", "あの灯台へ行こう", true],
  ["灯台", "the灯台keeper", true],
  ["ash", "あのashへ", true],
  ["고양이", "고양이가 잔다", true],
  ["แมว", "ฉันรักแมวมาก", true],
  ["ash", "❤️ash", true],
  ["c++", "I write C++.", true],
  ["c++", "c++x", false],
  ["old ash", "cold ashes", true],
  ["  ash ", "ash", true],
  ["", "anything", false],
] as const)("the whole-word key %j in %j: %s", async ([key, text, expected]) => {
  expect(await fires({ keys: [key] }, text)).toBe(expected);
});

test("an entry's own settings for case and whole words beat its book's", async () => {
  const entries = {
    follows: { keys: ["Ash"] },
    anyCase: { keys: ["Ash"], caseSensitive: false },
    whole: { keys: ["Ash"], wholeWords: true },
  };
  const strict = book(entries, { caseSensitive: true, wholeWords: false });
  expect((await scan(strict, "washing")).titles).toEqual(["anyCase"]);
  expect((await scan(strict, "Ashes")).titles).toEqual(["follows", "anyCase"]);
});

test("the matcher agrees with a plain search for each key", async () => {
  const spaced = new Set([..."abAB1_éÉкК𝐀"]);
  const unspaced = new Set([..."灯台の𠮷"]);
  const unit = fc.constantFrom(...spaced, ...unspaced, ..."aaabb  -.🦊");
  const entry = fc.record({
    key: fc.string({ unit, minLength: 1, maxLength: 4 }),
    caseSensitive: fc.boolean(),
    wholeWords: fc.boolean(),
  });
  const plainSearch = (text, { key, caseSensitive, wholeWords }) => {
    const [hay, needle] = [`Ilo: ${text}`, key.trim()].map((one) => [
      ...(caseSensitive ? one : one.toLowerCase()),
    ]);
    const isEdge = (own, beside) =>
      !wholeWords || needle.includes(" ") || unspaced.has(own) || !spaced.has(beside);
    return hay.some(
      (_, at) =>
        needle.length > 0 &&
        needle.every((character, offset) => hay[at + offset] === character) &&
        isEdge(needle[0], hay[at - 1]) &&
        isEdge(needle.at(-1), hay[at + needle.length]),
    );
  };
  let matches = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(entry, { maxLength: 30, size: "max" }),
      fc.string({ unit, maxLength: 60, size: "max" }),
      async (entries, text) => {
        const all = book(
          Object.fromEntries(entries.map(({ key, ...rest }, at) => [`e${at}`, { keys: [key], ...rest }])),
        );
        const expected = entries.flatMap((one, at) => (plainSearch(text, one) ? `e${at}` : []));
        matches += expected.length;
        expect((await scan(all, text)).titles).toEqual(expected);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
  expect(matches).toBeGreaterThan(500);
});

test("only the last messages are scanned, each after its speaker's name", async () => {
  const entries = {
    near: { keys: ["ash"] },
    far: { keys: ["ash"], scanDepth: 3 },
    nearRegex: { keys: ["/ash/"] },
    farRegex: { keys: ["/ash/"], scanDepth: 3 },
    blind: { keys: ["elm", "/^/"], scanDepth: 0 },
    name: { keys: ["Ilo: elm"] },
  };
  expect((await scan(book(entries, { recursive: false }), ["ash", "oak", "elm"])).titles).toEqual([
    "far",
    "farRegex",
    "name",
  ]);
});

test("macros are expanded in keys", async () => {
  expect(await fires({ keys: ["{{char}}'s boat"] }, "Is that Wren's boat?")).toBe(true);
  expect(await fires({ keys: ["<BOT>"] }, "a wrench")).toBe(false);
  expect(await fires({ keys: ["/\\x01{{user}}:[^\\x01]*hello/"] }, "well hello")).toBe(true);
});

describe("a regex key", () => {
  const endless = "/(a+)+$/";
  /** Slow only after "go", which no check ahead of time thinks of trying. */
  const sly = (name = "") => `/(?<=go )(a+)+$|^never${name}/`;
  const trap = `go ${"a".repeat(50)}!`;

  test.for([
    ["/(?<=red )fox/", "a red fox", true],
    ["/(?<!red )fox/", "a red fox", false],
    ["/(\\w)\\1/", "moon", true],
    ["/ash/", "washing", true],
    ["/ash/", "ASH", false],
    ["/ash/gi", "ASH", true],
    ["/a(/", "see /a(/ here", true],
    ["/usr/bin/", "usr/bin", false],
  ] as const)("%s in %j: %s, every time", async ([key, text, expected]) => {
    const one = book({ entry: { keys: [key] } });
    expect(await Array.fromAsync([1, 2], async () => (await scan(one, text)).fired.length === 1)).toEqual([
      expected,
      expected,
    ]);
  });

  test("that would never finish is stopped, spares the other keys and is not run again", async () => {
    const mixed = book({
      bad: { keys: [sly()] },
      good: { keys: ["/a!/"] },
      both: { keys: [sly(), "Ilo"] },
    });
    expect((await scan(mixed, trap)).titles).toEqual(["good", "both"]);
    // It would match this text at once.
    expect((await scan(mixed, "go a")).titles).toEqual(["both"]);
  });

  test("that is slow only on a pasted novel still works on a message", async () => {
    const clumsy = book({ entry: { keys: ["/.*dragon/"] } });
    expect((await scan(clumsy, "word ".repeat(20_000))).titles).toEqual([]);
    expect((await scan(clumsy, "a dragon")).titles).toEqual(["entry"]);
  });

  test("among a thousand slow ones is one of the few that a scan tries", async () => {
    const slow = Array.from({ length: 1000 }, (_, at) => [`e${at}`, { keys: [sly(String(at))] }]);
    const crowded = book({ ...Object.fromEntries(slow), plain: { keys: ["Ilo"] } });
    expect((await scan(crowded, trap)).titles).toEqual(["plain"]);
    const stopped = slow.filter((_, at) => isKnownSlow(crowded.id, sly(String(at)))).length;
    expect(stopped).toBeGreaterThan(0);
    expect(stopped).toBeLessThan(5);
  });

  test("is found to be slow before any text has met it", async () => {
    const slow = [
      endless,
      "/^(\\w+\\s?)*$/",
      "/the (b|a|aa)+c/i",
      "/(x+x+)+y/",
      "/(.*a){12}x/",
      "/(?=([к-я]*)*!)/u",
    ];
    const sound = [
      "ash",
      "(a+)+$",
      "/.*dragon.*fire/s",
      "/(?<=\\d+)(st|nd)\\b/",
      "/(\\w+ )+end/",
      "/{{user}}/",
    ];
    expect((await Array.fromAsync([...slow, ...sound], (key) => findSlowKeys([key]))).flat()).toEqual(slow);
    expect(await fires({ keys: [endless] }, "a")).toBe(false);
  });

  test("that would never even compile is stopped too", async () => {
    const bomb = (end: string) => `/${"(?:|)".repeat(40)}${end}/`;
    expect(await findSlowKeys([bomb("x")])).toEqual([bomb("x")]);
    const mixed = book({ bad: { keys: [bomb("{{char}}")] }, good: { keys: ["/o.k/"] } });
    expect((await scan(mixed, "oak")).titles).toEqual(["good"]);
  });
});
