import { afterAll, expect, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import { loreRouter } from "../../server/api/routers/lore.ts";
import { runSql } from "../support/database.ts";
import { startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";
import { importBook, writeBook } from "./books.ts";

const instance = await startInstance();
afterAll(instance.close);
const user = await instance.signUp("Ilo");
const { lore } = user.api;
const dayMs = 86_400_000;

const titlesIn = async (bookId: string, search = "") =>
  (await lore.entries({ bookId, search })).entries.map(({ title }) => title);

test("a new book places lore late, and an edit changes only the settings that it names", async () => {
  const { bookId } = await writeBook(user, []);
  await lore.edit({ bookId, changes: { scanDepth: 5 }, seen: { scanDepth: 2 } });
  await lore.edit({ bookId, changes: { name: " Harbour " }, seen: { name: "Book" } });
  expect((await lore.book({ bookId })).fields).toMatchObject({
    name: "Harbour",
    scanDepth: 5,
    latePlacement: true,
  });
  expect(await outcomeOf(lore.edit({ bookId, changes: { scanDepth: 9 }, seen: { scanDepth: 2 } }))).toBe(
    "EDIT_CONFLICT",
  );
});

test("two tabs may edit different fields of an entry, and the loser on one field is told", async () => {
  const {
    bookId,
    entryIds: [entryId = ""],
  } = await writeBook(user, [{ title: "Ash", keys: ["ash"], order: 7 }]);
  const edit = (changes, seen) => lore.editEntry({ bookId, entryId, changes, seen });
  const edits = [
    edit({ title: "Oak" }, { title: "Ash" }),
    edit({ content: "Tall" }, { content: "" }),
    edit({ title: "Elm" }, { title: "Ash" }),
  ];
  expect(await sortedOutcomesOf(edits)).toEqual(["EDIT_CONFLICT", "ok", "ok"]);
  expect(await lore.entry({ bookId, entryId })).toMatchObject({
    title: expect.stringMatching(/Oak|Elm/),
    content: "Tall",
    keys: ["ash"],
    order: 7,
  });
});

test("a copy follows its original, and Undo puts a deleted entry back in its place", async () => {
  const {
    bookId,
    entryIds: [entryId = ""],
  } = await writeBook(user, [{ title: "A" }, { title: "B" }]);
  const copy = await lore.duplicateEntry({ bookId, entryId });
  await lore.editEntry({ bookId, entryId: copy.id, changes: { title: "Copy" }, seen: { title: "A" } });
  await lore.deleteEntry({ bookId, entryId });
  expect([await titlesIn(bookId), (await lore.book({ bookId })).entryCount]).toEqual([["Copy", "B"], 2]);
  await lore.restoreEntry({ bookId, entryId });
  expect(await titlesIn(bookId)).toEqual(["A", "Copy", "B"]);
});

test("entries come in pages, and are searched by title, key and content in any case and script", async () => {
  const bookId = await importBook(instance, user, [
    ...Array.from({ length: 250 }, (_, at) => ({ title: `Filler ${at}` })),
    { title: "Кот" },
    { title: "Key", secondaryKeys: ['the "灯台"'] },
    { title: "Sale", content: "50% off [a.b]\\" },
  ]);
  const last = await lore.entries({ bookId, page: 2 });
  expect([last.total, last.entries.length, last.entries[0]?.title]).toEqual([253, 53, "Filler 200"]);
  const searches = ["кОТ", '"灯台"', "%", "[A.B]\\", "f.ller", "keys"];
  expect(await Promise.all(searches.map((search) => titlesIn(bookId, search)))).toEqual([
    ["Кот"],
    ["Key"],
    ["Sale"],
    ["Sale"],
    [],
    [],
  ]);
});

test("a full book takes no more entries", async () => {
  const bookId = await importBook(instance, user, [{ keys: ["ash"], content: "A tree." }]);
  await runSql(
    instance.config.databaseUrl,
    `INSERT INTO lore_entries (id, "bookId", place, entry)
     SELECT gen_random_uuid(), $1, n, '{}' FROM generate_series(2, $2::int) n`,
    [bookId, limits.loreEntries],
  );
  const entryId = (await lore.entries({ bookId })).entries[0]?.id ?? "";
  const additions = [lore.addEntry({ bookId }), lore.duplicateEntry({ bookId, entryId })];
  expect(await sortedOutcomesOf(additions)).toEqual(["TOO_LARGE", "TOO_LARGE"]);
  await lore.deleteEntry({ bookId, entryId });
  await lore.addEntry({ bookId });
  expect(await outcomeOf(lore.restoreEntry({ bookId, entryId }))).toBe("TOO_LARGE");
  expect((await lore.book({ bookId })).entryCount).toBe(limits.loreEntries);
});

test("a regex key that would never finish is refused when typed, and named when it was imported", async () => {
  const key = "/(a+)+$/";
  const bookId = await importBook(instance, user, [
    { title: "Trap", keys: ["ash", key] },
    { keys: ["/fine+/"] },
  ]);
  const [named, ...others] = await lore.slowKeys({ bookId });
  expect([named, others]).toMatchObject([{ title: "Trap", key, reason: "slow" }, []]);
  expect((await lore.test({ bookId, text: "a" })).unfinishedKeys).toEqual([named]);

  const edit = (changes, seen) => lore.editEntry({ bookId, entryId: named?.entryId ?? "", changes, seen });
  await expect(edit({ secondaryKeys: ["/(b*)*c/"] }, { secondaryKeys: [] })).rejects.toThrow("/(b*)*c/");
  expect(await outcomeOf(lore.addEntry({ bookId, entry: { content: `@@exclude_keys ${key}` } }))).toBe(
    "LORE_KEY_TOO_SLOW",
  );
  await edit({ content: "Other edits go through." }, { content: "" });
  await edit({ keys: ["ash"] }, { keys: ["ash", key] });
  expect(await lore.slowKeys({ bookId })).toEqual([]);
});

test("the test box says what fired and why, and what nearly did and why not", async () => {
  const ash = { keys: ["ash"], content: "…" };
  const { bookId } = await writeBook(user, [
    {
      ...ash,
      title: "Ash",
      content: "{{user}} likes oak.",
      sticky: 3,
      groups: ["trees"],
      groupOverride: true,
    },
    { title: "Oak", keys: ["oak"], content: "Old." },
    { title: "Unrelated", keys: ["elm"], secondaryKeys: ["ash"] },
    { ...ash, title: "Off", enabled: false },
    { ...ash, title: "Picky", secondaryKeys: ["rain"] },
    { ...ash, title: "Rival", groups: ["trees"] },
    { ...ash, title: "Unlucky", probability: 0 },
    { ...ash, title: "Early", delay: 9 },
    { title: "Deaf", keys: ["oak"], excludeRecursion: true },
    { title: "Long", keys: ["oak"], order: 1, content: "word ".repeat(40_000) },
  ]);
  const trial = await lore.test({ bookId, text: "An ASH." });
  expect(trial.fired).toMatchObject([
    {
      title: "Ash",
      text: "Ilo likes oak.",
      sticky: 3,
      cause: { key: "ash", foundIn: null },
      position: "late",
    },
    { title: "Oak", cause: { key: "oak", foundIn: "Ash" } },
  ]);
  expect(Object.fromEntries(trial.missed.map(({ title, obstacle }) => [title, obstacle]))).toEqual({
    Off: { type: "disabled" },
    Picky: { type: "secondaryKeys", rule: "any", keys: ["rain"] },
    Rival: { type: "group", group: "trees", winner: "Ash" },
    Unlucky: { type: "probability", percent: 0 },
    Early: { type: "delay", messages: 9 },
    Deaf: { type: "noRecursion" },
    Long: { type: "budget" },
  });
  expect((await lore.test({ bookId, text: "ash", chatLength: 9 })).fired).toContainEqual(
    expect.objectContaining({ title: "Early" }),
  );
});

test("nobody else can read or change a book, even through one of their own", async () => {
  const {
    bookId,
    entryIds: [entryId = ""],
  } = await writeBook(user, [{ title: "Secret" }]);
  const admin = await instance.signUp("Admin", "admin");
  const own = await writeBook(admin, []);
  const [mira] = await admin.api.agents.list({ locale: "en" });
  const input = {
    entryId,
    agentId: mira?.id,
    linked: true,
    text: "",
    changes: { title: "Mine", name: "Mine" },
    seen: {},
  };
  const names = Object.keys(loreRouter._def.procedures).filter(
    (name) => name !== "list" && name !== "create",
  );
  for (const name of names) {
    expect(await outcomeOf(admin.api.lore[name]({ ...input, bookId })), name).toBe("NOT_FOUND");
    if (!/^(?!add).*entry$/i.test(name)) continue;
    expect(await outcomeOf(admin.api.lore[name]({ ...input, bookId: own.bookId })), name).toBe("NOT_FOUND");
  }
  expect((await admin.api.lore.list()).map(({ id }) => id)).toEqual([own.bookId]);
  expect(await titlesIn(bookId)).toEqual(["Secret"]);
});

test("a deleted book can be restored for a week, and is then erased", async () => {
  const [soon, late] = [await writeBook(user, [{ title: "Kept" }]), await writeBook(user, [])];
  await Promise.all([lore.delete(soon), lore.delete(late)]);
  expect(await outcomeOf(lore.book(soon))).toBe("NOT_FOUND");
  const restoreAfter = async (days: number, book: { bookId: string }) => {
    await instance.clock.advance(days * dayMs);
    await instance.wayfolk.runtime.lore.prune();
    return outcomeOf(lore.restore(book));
  };
  expect([await restoreAfter(6, soon), await restoreAfter(2, late)]).toEqual(["ok", "NOT_FOUND"]);
  expect(await titlesIn(soon.bookId)).toEqual(["Kept"]);
});
