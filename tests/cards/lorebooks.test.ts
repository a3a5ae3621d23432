import { expect, test } from "vitest";
import { v2Card, worldInfo } from "../support/card-files.ts";
import { startChatInstance } from "../support/chat-instance.ts";
import { openLibrary } from "./library.ts";

const instance = await startChatInstance();
const [first, second] = [await openLibrary(instance), await openLibrary(instance)];

const ours = {
  title: "Tide",
  content: "@@depth 1\nIt turns for {{user}}.",
  enabled: false,
  constant: true,
  keys: ["tide", "/ebb, flow/i"],
  selective: true,
  secondaryKeys: ["moon"],
  secondaryRule: "none",
  scanDepth: 5,
  caseSensitive: true,
  wholeWords: false,
  probability: 40,
  order: 7,
  ignoreBudget: true,
  position: "inHistory",
  depth: 0,
  role: "agent",
  outlet: "sea",
  groups: ["a", "b"],
  groupWeight: 30,
  groupOverride: true,
  groupScoring: true,
  excludeRecursion: true,
  preventRecursion: true,
  recursionLevel: 2,
  sticky: 3,
  cooldown: 4,
  delay: 1,
};
const { content, keys } = ours;
const top = { content, comment: "Tide", constant: true, selective: true, x_unknown: [1] };
const alike = {
  selectiveLogic: 2,
  probability: 40,
  useProbability: true,
  position: 4,
  depth: 0,
  role: 2,
  group: "a, b",
  sticky: 3,
  cooldown: 4,
  delay: 1,
  vectorized: true,
};
const worldInfoEntry = {
  ...top,
  ...alike,
  uid: 9,
  key: keys,
  keysecondary: ["moon"],
  disable: true,
  order: 7,
  scanDepth: 5,
  caseSensitive: true,
  matchWholeWords: false,
  ignoreBudget: true,
  outletName: "sea",
  groupWeight: 30,
  groupOverride: true,
  useGroupScoring: true,
  excludeRecursion: true,
  preventRecursion: true,
  delayUntilRecursion: 2,
  automationId: "x",
};
const bookEntry = {
  ...top,
  id: 9,
  keys,
  secondary_keys: ["moon"],
  enabled: false,
  insertion_order: 7,
  position: "after_char",
  use_regex: true,
  extensions: {
    ...alike,
    scan_depth: 5,
    case_sensitive: true,
    match_whole_words: false,
    ignore_budget: true,
    outlet_name: "sea",
    group_weight: 30,
    group_override: true,
    use_group_scoring: true,
    exclude_recursion: true,
    prevent_recursion: true,
    delay_until_recursion: 2,
    automation_id: "x",
  },
};

test("World Info is read in full, named by its file, and can ride in a card", async () => {
  const { add, api, entriesOf, exported } = first;
  const { handle } = await add({ name: "Wren" });
  const book = { entries: { 9: worldInfoEntry }, name: "Inner", x_unknown: true };

  const { id } = await add(book, "Tides.json", handle);

  expect(await entriesOf(id)).toMatchObject([ours]);
  expect((await api.lore.book({ bookId: id })).fields.name).toBe("Tides");
  expect(await exported(id)).toEqual(book);
  expect((await exported(handle)).data.character_book).toMatchObject({ name: "Tides", entries: [bookEntry] });
});

test("a V3 book is read in full, and becomes World Info", async () => {
  const { add, entriesOf, exported } = first;
  const { id } = await add({
    spec: "lorebook_v3",
    data: { name: "Tides", token_budget: 9, entries: [bookEntry] },
  });
  expect(await entriesOf(id)).toMatchObject([ours]);
  expect(await exported(id)).toMatchObject({
    name: "Tides",
    token_budget: 9,
    entries: { 9: worldInfoEntry },
  });
});

test.for<[string, object, object]>([
  [
    "old World Info",
    worldInfo([{ key: ["a", "b"], comment: "T", content: "C", order: 5 }]),
    { position: "beforeCharacter", enabled: true, probability: 100 },
  ],
  [
    "a bare V2 book",
    { entries: [{ keys: ["a", "b"], name: "T", content: "C", insertion_order: 5, case_sensitive: true }] },
    { position: "afterCharacter", enabled: true, caseSensitive: true, selective: false },
  ],
  [
    "RisuAI",
    {
      type: "risu",
      ver: 1,
      data: [{ key: "a, b", secondkey: "c", comment: "T", content: "C", insertorder: 5, alwaysActive: true }],
    },
    { secondaryKeys: ["c"], constant: true },
  ],
  [
    "Agnai",
    { kind: "memory", entries: [{ keywords: ["a", "b"], name: "T", entry: "C", weight: 5, enabled: false }] },
    { enabled: false },
  ],
  [
    "NovelAI",
    {
      lorebookVersion: 5,
      entries: [
        {
          keys: ["a", "b"],
          displayName: "T",
          text: "C",
          forceActivation: true,
          contextConfig: { budgetPriority: 5 },
        },
      ],
    },
    { constant: true },
  ],
])("a book is read, and its export means the same: %s", async ([, book, particulars]) => {
  const expected = [{ keys: ["a", "b"], title: "T", content: "C", order: 5, ...particulars }];
  const { id } = await first.add(book);
  expect(await first.entriesOf(id)).toMatchObject(expected);
  expect(await second.entriesOf((await second.add(first.download(id))).id)).toMatchObject(expected);
});

test("an edit reaches every copy of a field and nothing else, and a new entry takes a free id", async () => {
  const { add, api, editEntry, entriesOf, exported } = first;
  const both = {
    uid: 0,
    key: ["a"],
    keys: ["a"],
    content: "A",
    disable: false,
    enabled: true,
    probability: 30,
    useProbability: false,
  };
  const { id } = await add({
    entries: { 0: both, 1: { ...both, uid: 1 }, 2: { ...both, uid: 2 } },
    originalData: { entries: [both] },
  });
  expect((await exported(id)).originalData).toBeDefined();

  await editEntry(id, 0, { keys: ["b"], enabled: false });
  await api.lore.deleteEntry({ bookId: id, entryId: (await entriesOf(id))[1].entryId });
  await api.lore.addEntry({ bookId: id, entry: { content: "New" } });

  expect(await exported(id)).toEqual({
    entries: {
      0: { ...both, key: ["b"], keys: ["b"], disable: true, enabled: false },
      1: expect.objectContaining({ uid: 1, content: "New" }),
      2: { ...both, uid: 2 },
    },
  });
});

test("a key that would never finish is named and set aside, and comes back in an export", async () => {
  const { add, entriesOf, exported } = first;
  const key = ["/(a+)+$/", "tide", "/ti?de/"];

  const { id, warnings } = await add(worldInfo([{ key, content: "A" }, { key: ["moon"] }]));

  expect(warnings).toEqual([{ code: "LORE_KEY_SKIPPED", detail: "/(a+)+$/" }]);
  expect(await entriesOf(id)).toMatchObject([{ keys: key }, { keys: ["moon"] }]);
  expect((await exported(id)).entries[0].key).toEqual(key);
});

const tides = [worldInfo([{ key: ["tide"], content: "It turns at six." }]), "Tides.json"];
const character_book = { name: "Tides", entries: [{ keys: ["tide"], content: "It turns at six." }] };
const naming = (fields = {}) => [
  v2Card({ name: "Wren", extensions: { world: "Tides" }, ...fields }),
  "Wren.json",
];

test.for([
  ["after it", [tides, naming()]],
  ["before it", [naming(), tides]],
  ["after it, and holds a copy", [tides, naming({ character_book })]],
  ["before it, and holds a copy", [naming({ character_book }), tides]],
])("a card has the book that it names, once, when it comes %s", async ([, files]) => {
  const { add, promptFor } = await openLibrary(instance);
  const { handle } = { ...(await add(...files[0])), ...(await add(...files[1])) };
  expect((await promptFor(handle, "When is the tide?")).match(/It turns at six/g)).toHaveLength(1);
});

test("a card never gets another member's book by naming it", async () => {
  const [owner, other] = [await openLibrary(instance), await openLibrary(instance)];
  await other.add(...tides);
  const { handle } = await owner.add(...naming());
  await other.add(worldInfo([{ key: ["tide"], content: "It turns at noon." }]), "Tides.json");
  expect(await other.api.lore.list()).toMatchObject([{ agentIds: [] }, { agentIds: [] }]);
  expect(await owner.promptFor(handle, "When is the tide?")).not.toContain("It turns");
});

test("a book is not shown to everyone because a shared agent's card names it", async () => {
  const { add, api, read } = await openLibrary(instance);
  const { handle } = await add(...naming());
  await api.agents.share({ agentId: (await read(handle)).view.id, shared: true });
  await add(...tides);
  expect(await api.lore.list()).toMatchObject([{ agentIds: [] }]);
});
