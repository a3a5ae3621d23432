import { describe, expect, test } from "vitest";
import { seededRandom } from "#platform";
import { book, type Entries, fires, scan } from "./scan.ts";

const always = { constant: true };
const words = (count: number) => Array(count).fill("word").join(" ");

/** How often each outcome came up in a thousand scans. */
async function tally(entries: Entries, said = "") {
  const [one, random] = [book(entries), seededRandom("tally")];
  const outcomes = await Array.fromAsync({ length: 1000 }, async () =>
    (await scan(one, said, { random })).titles.join(),
  );
  return Object.fromEntries(
    Map.groupBy(outcomes, String)
      .entries()
      .map(([name, { length }]) => [name, length / 1000]),
  );
}

/** The chat lengths, from 1 to 10, at which an entry fires when its key is said at the given ones. */
async function firesAt(entry: Entries[string], saidAt: number[]) {
  const one = book({ entry: { keys: ["ash"], ...entry } });
  let timers = {};
  const firedAt: number[] = [];
  for (const chatLength of everyTime) {
    const result = await scan(one, saidAt.includes(chatLength) ? "ash" : "elm", { chatLength, timers });
    timers = JSON.parse(JSON.stringify(result.timers));
    if (result.fired.length > 0) firedAt.push(chatLength);
  }
  return firedAt;
}
const everyTime = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

test("a constant entry needs no key, and a disabled or empty one adds nothing", async () => {
  const entries = {
    always: { ...always, secondaryKeys: ["absent"] },
    off: { ...always, keys: ["ash"], enabled: false },
    empty: { ...always, content: " {{// a note}}" },
    keyless: {},
  };
  expect((await scan(book(entries), "ash")).titles).toEqual(["always"]);
});

test("content reaches the prompt with its macros expanded and nothing else changed", async () => {
  const content = '{{char}} owes {{user}} <b>$$5</b> & "$&"';
  expect((await scan(book({ debt: { ...always, content } }), "")).fired[0]?.text).toBe(
    'Wren owes Ilo <b>$$5</b> & "$&"',
  );
});

test.for([
  ["any", [false, true, true]],
  ["all", [false, false, true]],
  ["none", [true, false, false]],
  ["notAll", [true, true, false]],
] as const)(
  "the secondary rule %s, with none, one and both of its keys",
  async ([secondaryRule, expected]) => {
    const entry = { keys: ["ash"], secondaryKeys: ["oak", "/el+m/"], secondaryRule };
    const texts = ["ash", "ash oak", "ash oak elm"];
    expect(await Array.fromAsync(texts, async (text) => await fires(entry, text))).toEqual(expected);
    expect(
      await Array.fromAsync(texts, async (text) => await fires({ ...entry, selective: false }, text)),
    ).toEqual([true, true, true]);
    expect(await fires(entry, "oak elm")).toBe(false);
  },
);

describe("recursion", () => {
  const ring = (a = {}, settings = {}) => [
    book(
      { A: { keys: ["alder"], content: "birch", ...a }, C: { keys: ["cedar"], content: "alder" } },
      settings,
    ),
    book({ B: { keys: ["birch"], content: "cedar" } }, settings),
  ];

  test("follows a ring through two books once, and says which entry named which", async () => {
    expect((await scan(ring(), "alder")).fired.map(({ title, cause }) => [title, cause])).toEqual([
      ["A", { type: "key", key: "alder", foundIn: null }],
      ["C", { type: "key", key: "cedar", foundIn: "B" }],
      ["B", { type: "key", key: "birch", foundIn: "A" }],
    ]);
  });

  test("stops where it is told to", async () => {
    expect((await scan(ring({}, { recursionSteps: 1 }), "alder")).titles).toEqual(["A", "B"]);
    expect((await scan(ring({ preventRecursion: true }), "alder")).titles).toEqual(["A"]);
    expect((await scan(ring({}, { recursive: false }), "alder")).titles).toEqual(["A"]);
    expect((await scan(ring({ excludeRecursion: true }), "birch")).titles).toEqual(["C", "B"]);
  });

  test("goes on to the end of a long chain", async () => {
    const chain = Array.from({ length: 2000 }, (_, at) => [
      `e${at}`,
      { keys: [`k${at}`], content: `k${at + 1}` },
    ]);
    expect((await scan(book(Object.fromEntries(chain)), "k0", { contextTokens: 1e6 })).fired).toHaveLength(
      2000,
    );
  });

  test("supplies secondary keys, regex matches and hidden keys, which are never sent", async () => {
    const { fired, titles } = await scan(
      book({
        other: { ...always, content: "Nothing." },
        source: { ...always, content: "An oak.{{hidden_key:{{char}}}}{{// elm}}{{comment: elm}}" },
        secondary: { keys: ["ash"], secondaryKeys: ["oak"] },
        regex: { keys: ["/o.k/"] },
        hidden: { keys: ["Wren"] },
        comment: { keys: ["elm"] },
      }),
      "ash",
    );
    expect(titles).toEqual(["other", "source", "secondary", "regex", "hidden"]);
    expect(fired[1]?.text).toBe("An oak.");
    expect(fired[3]?.cause).toMatchObject({ foundIn: "source" });
  });

  test("opens a level only when the lower ones have run out", async () => {
    const unless = (key: string) => ({ keys: ["ash"], secondaryKeys: [key], secondaryRule: "none" as const });
    const levels = book({
      start: { keys: ["go"], content: "oak" },
      middle: { keys: ["oak"], content: "elm" },
      first: { ...unless("elm"), recursionLevel: 2 },
      tooLate: { ...unless("elm"), recursionLevel: 5 },
      last: { keys: ["ash"], recursionLevel: 9 },
    });
    expect((await scan(levels, "ash")).titles).toEqual([]);
    expect((await scan(levels, "go ash")).titles).toEqual(["start", "middle", "first", "last"]);
  });
});

describe("a group", () => {
  const member = { ...always, groups: ["g"] };

  test("draws one entry by weight", async () => {
    expect(
      await tally({ a: { ...member, groupWeight: 300 }, b: member, c: { ...member, groupWeight: 0 } }),
    ).toEqual({
      a: expect.closeTo(0.75, 1),
      b: expect.closeTo(0.25, 1),
    });
  });

  test("prefers the overriding entry of the highest order, among those that score best", async () => {
    const overriding = { ...member, groupOverride: true };
    expect(
      await tally({ a: overriding, b: { ...overriding, order: 200 }, c: { ...member, order: 900 } }),
    ).toEqual({
      b: 1,
    });
    const scored = { groups: ["g"], groupScoring: true, keys: ["song"] };
    const entries = { a: { ...scored, groupOverride: true }, b: { ...scored, secondaryKeys: ["ghost"] } };
    expect(await tally(entries, "a ghost song")).toEqual({ b: 1 });
  });

  test("keeps its sticky entry, and takes no second one through recursion or another group", async () => {
    const held = book({
      a: { keys: ["ash"], groups: ["g"], sticky: 5 },
      b: { ...member, groupOverride: true },
    });
    expect((await scan(held, "", { chatLength: 3, timers: { a: 1 } })).titles).toEqual(["a"]);
    expect(
      await tally({ a: { ...member, content: "oak" }, b: { keys: ["oak"], groups: ["h", "g"] } }),
    ).toEqual({
      a: 1,
    });
    const outcomes = await tally({
      a: member,
      both: { ...always, groups: ["g", "h"] },
      c: { ...always, groups: ["h"] },
    });
    expect(Object.keys(outcomes).filter((outcome) => /both,|,both/.test(outcome))).toEqual([]);
  });
});

test("probability is rolled once for each reply, after groups", async () => {
  const entries = { maybe: { keys: ["ash", "oak"], probability: 30 }, again: { ...always, content: "oak" } };
  expect((await tally(entries, "ash"))["maybe,again"]).toBeCloseTo(0.3, 1);
  const member = { ...always, groups: ["g"] };
  expect(await tally({ a: { ...member, groupOverride: true, probability: 0 }, b: member })).toEqual({
    "": 1,
  });
});

describe("the budget", () => {
  const sized = (order: number, count: number, rest = {}) => ({
    ...always,
    order,
    content: words(count),
    ...rest,
  });
  const tight = { contextTokens: 400 };

  test("admits by order, and closes at the entry that reaches it", async () => {
    const { titles, overBudget } = await scan(
      book({
        exempt: sized(1, 200, { ignoreBudget: true }),
        beyondContext: sized(0, 300, { ignoreBudget: true }),
        small: sized(2, 1),
        reaches: sized(3, 60),
        first: sized(4, 0, { content: `${words(60)} oak` }),
        named: { keys: ["oak"] },
      }),
      "",
      tight,
    );
    expect(titles).toEqual(["exempt", "first"]);
    expect(overBudget.map(({ title }) => title)).toEqual(["reaches", "small", "beyondContext"]);
  });

  test("goes to sticky entries first, and then to the nearer book", async () => {
    const books = [
      book({ near: sized(1, 40) }),
      book({ far: sized(9, 40), held: sized(2, 40, { sticky: 9 }) }),
    ];
    expect((await scan(books, "", { ...tight, chatLength: 3, timers: { held: 1 } })).titles).toEqual([
      "near",
      "held",
    ]);
  });

  test("of one book does not close another's", async () => {
    const books = [book({ greedy: sized(1, 60) }, { budgetPercent: 5 }), book({ modest: sized(1, 60) })];
    expect((await scan(books, "", tight)).titles).toEqual(["modest"]);
  });
});

test("timers hold, block and delay an entry by the length of the chat", async () => {
  expect(await firesAt({ sticky: 3 }, [2, 3])).toEqual([2, 3, 4]);
  expect(await firesAt({ cooldown: 3 }, everyTime)).toEqual([1, 4, 7, 10]);
  expect(await firesAt({ sticky: 3, cooldown: 2, delay: 2 }, everyTime)).toEqual([2, 3, 4, 7, 8, 9]);
  const unlikely = book({ entry: { keys: ["ash"], sticky: 3, probability: 0 } });
  expect((await scan(unlikely, "", { chatLength: 5, timers: { entry: 4 } })).titles).toEqual(["entry"]);
  expect(await scan(unlikely, "", { chatLength: 4, timers: { entry: 4, gone: 3 } })).toMatchObject({
    titles: [],
  });
  expect((await scan(unlikely, "", { chatLength: 7, timers: { entry: 4, gone: 6 } })).timers).toEqual({});
});

test("entries are placed lowest order first, and late placement moves only those that come and go", async () => {
  const entries = {
    keyed: { keys: ["ash"], order: 3, position: "inHistory", depth: 2, role: "agent" },
    steady: { ...always, order: 1, position: "afterExamples" },
    chancy: { ...always, order: 2, probability: 99.9 },
    outlet: { keys: ["ash"], order: 4, position: "outlet", outlet: "trees" },
  } satisfies Entries;
  expect((await scan(book(entries), "ash")).fired).toMatchObject([
    { position: "afterExamples" },
    { position: "beforeCharacter" },
    { position: "inHistory", depth: 2, role: "agent" },
    { position: "outlet", outlet: "trees" },
  ]);
  const late = (await scan(book(entries, { latePlacement: true }), "ash")).fired;
  expect(late.map(({ position }) => position)).toEqual(["afterExamples", "late", "late", "outlet"]);
});

describe("decorators", () => {
  test.for([
    ["@@activate", "elm", {}, true],
    ["@@dont_activate", "ash", {}, false],
    ["@@dont_activate\n@@activate", "elm", {}, true],
    ["@@activate_only_after 3", "ash", { agentMessages: 2 }, false],
    ["@@activate_only_after 3", "ash", { agentMessages: 3 }, true],
    ["@@activate_only_every 2", "ash", { agentMessages: 3 }, false],
    ["@@activate_only_every 2", "ash", { agentMessages: 4 }, true],
    ["@@is_greeting 1", "ash", { greetingIndex: 0 }, false],
    ["@@is_greeting 1", "ash", { greetingIndex: 1 }, true],
    ["@@additional_keys oak, elm", "ash", {}, false],
    ["@@additional_keys oak, elm", "ash elm", {}, true],
    ["@@exclude_keys oak,elm", "ash elm", {}, false],
    ["@@scan_depth 0", "ash", {}, false],
    ["@@unknown 1\r\n@@@stranger\r\n@@@dont_activate", "ash", {}, false],
    ["@@scan_depth many\n@@@dont_activate", "ash", {}, false],
    ["@@scan_depth 2\n@@@dont_activate", "ash", {}, true],
    ["@@constructor\n@@__proto__ x", "ash", {}, true],
  ] as const)("%j on %j with %j: %s", async ([lines, said, progress, expected]) => {
    const { fired } = await scan(
      book({ entry: { keys: ["ash"], content: `${lines}\n\nText\n@@kept` } }),
      said,
      progress,
    );
    expect(fired.map(({ text }) => text)).toEqual(expected ? ["Text\n@@kept"] : []);
  });

  test("keep an entry for good, or let it fire only once", async () => {
    expect(await firesAt({ content: "@@keep_activate_after_match\nText" }, [7])).toEqual([7, 8, 9, 10]);
    expect(await firesAt({ content: "@@dont_activate_after_match\nText" }, everyTime)).toEqual([1]);
  });

  test.for([
    ["@@depth 1\n@@role assistant\n@@depth 7", { position: "inHistory", depth: 1, role: "agent" }],
    ["@@reverse_depth 3", { position: "inHistory", depth: 7 }],
    ["@@depth 1\n@@position after_desc", { position: "afterCharacter" }],
    ["@@position nowhere\n@@@depth 0", { position: "inHistory", depth: 0 }],
  ] as const)("%j place it", async ([lines, place]) => {
    const one = book({ entry: { ...always, content: `${lines}\nText` } });
    expect((await scan(one, "", { chatLength: 10 })).fired).toMatchObject([place]);
  });
});
