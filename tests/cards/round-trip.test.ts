import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loreEntrySchema, secondaryRules } from "#contracts/lore.ts";
import { lorePositions } from "#contracts/lore-positions.ts";
import { promptRoles } from "#contracts/note.ts";
import { soulSchema } from "#contracts/soul.ts";
import { cardFormats } from "#contracts/transfer.ts";
import { writeCard } from "../../server/runtime/transfer/cards/write-card.ts";
import { writeWorldInfo } from "../../server/runtime/transfer/lorebooks/write-book.ts";
import { readLibraryFile } from "../../server/runtime/transfer/read-library-file.ts";
import { bytesOf, cardIn, picture, v3Card } from "../support/card-files.ts";

const portrait = await picture();
const runs = { seed: 1, numRuns: 150 };

const pieces = [
  "a",
  "雪🦊",
  " ",
  "\n",
  "\n\n",
  "\r\n",
  "{{char}}",
  "@@depth 1\n",
  "Voice: ",
  "Values: ",
  "$&",
];
const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 });
const word = fc.constantFrom("ash", "灯台", "two words", "/a,b/i");
const time = fc.constantFrom("00:00", "09:30", "23:59");
const small = fc.nat(6);
const json = fc
  .jsonValue({ maxDepth: 2, stringUnit: "binary" })
  .map((value) => JSON.parse(JSON.stringify(value)));
/** Any of these fields, some of the wrong type, beside unknown ones. */
const some = (fields: object) => {
  const loose = Object.entries(fields).map(([name, field]) => [
    name,
    fc.oneof({ weight: 9, arbitrary: field }, fc.constantFrom(null, "3", 2, true)),
  ]);
  return fc.record(
    { ...Object.fromEntries(loose), x_one: json, x_two: json },
    { requiredKeys: [], noNullPrototype: true },
  );
};

const words = fc.array(word, { maxLength: 3 });
const bookEntry = some({
  keys: words,
  secondary_keys: words,
  content: text,
  name: text,
  enabled: fc.boolean(),
  insertion_order: fc.integer(),
  case_sensitive: fc.boolean(),
  position: fc.constantFrom("before_char", "after_char"),
  extensions: some({
    position: small,
    probability: small,
    useProbability: fc.boolean(),
    delay_until_recursion: small,
  }),
});
const bookEntries = fc
  .uniqueArray(fc.tuple(fc.oneof(fc.nat(20), word), bookEntry), {
    selector: ([id]) => id,
    minLength: 1,
    maxLength: 4,
  })
  .map((entries) => entries.map(([id, entry]) => ({ id, ...entry })));
const card = fc
  .tuple(
    some({ description: text, first_mes: text, creatorcomment: text }),
    some({
      description: text,
      personality: text,
      first_mes: text,
      alternate_greetings: fc.array(text, { maxLength: 3 }),
      tags: words,
      extensions: some({ depth_prompt: some({ prompt: text, depth: small }), regex_scripts: json }),
    }),
    some({ name: text, extensions: json }),
    bookEntries,
  )
  .map(([top, data, book, entries]) => ({
    ...top,
    ...v3Card({ name: "Wren", ...data, character_book: { ...book, entries } }),
  }));

const soul = fc
  .record({
    name: word,
    tagline: text,
    description: text,
    manner: text,
    values: text,
    voice: text,
    creatorNotes: text,
    greetings: fc.array(text.filter(Boolean), { maxLength: 3 }),
    tags: words,
    routine: fc.record({
      clock: fc.constantFrom("user", "world"),
      entries: fc.uniqueArray(
        fc.record({
          days: fc.subarray([1, 2, 6, 7], { minLength: 1 }),
          from: time,
          to: time,
          activity: word,
        }),
        { selector: (stretch) => JSON.stringify(stretch), minLength: 1, maxLength: 3 },
      ),
    }),
    note: fc.record({ text, depth: small, role: fc.constantFrom(...promptRoles) }),
  })
  .map((fields) => soulSchema.parse(fields));
const entry = fc
  .record({
    title: text,
    content: text,
    keys: words,
    secondaryKeys: words,
    enabled: fc.boolean(),
    selective: fc.boolean(),
    caseSensitive: fc.option(fc.boolean()),
    scanDepth: fc.option(small),
    probability: fc.nat(100),
    recursionLevel: small,
    position: fc.constantFrom(...lorePositions),
    secondaryRule: fc.constantFrom(...secondaryRules),
  })
  .map((fields) => loreEntrySchema.parse(fields));

const read = (content) => readLibraryFile(bytesOf(content), "File.json");
const write = ({ soul, source, files, book }, format) =>
  writeCard({ soul, source, files, books: [book], portrait, portraitChanged: false }, format);
const meaningOf = (book) => book.entries.map(({ entry }) => entry);
const anyFormat = fc.constantFrom(...cardFormats);

/** A null is the same as a missing field, and may be filled in. */
const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_key, item) => item ?? undefined));

test("a card that nobody edited loses nothing, and means the same", () =>
  fc.assert(
    fc.asyncProperty(card, anyFormat, async (original, format) => {
      const first = await read(original);
      const file = Buffer.from(await write(first, format));
      const exported = await cardIn(file, format);
      expect(exported).toMatchObject(withoutNulls(original));
      expect([exported.x_one, exported.data.x_one]).toEqual([original.x_one, original.data.x_one]);
      const second = await read(file);
      expect([second.soul, meaningOf(second.book)]).toEqual([first.soul, meaningOf(first.book)]);
    }),
    runs,
  ));

test("any edit over any card is read back exactly, beside the unknown fields", () =>
  fc.assert(
    fc.asyncProperty(card, soul, entry, anyFormat, async (original, newSoul, newEntry, format) => {
      const first = await read(original);
      first.book.entries[0].entry = newEntry;
      first.book.entries.push({ entry: newEntry, source: null });
      const file = Buffer.from(await write({ ...first, soul: newSoul }, format));

      const second = await read(file);
      expect([second.soul, meaningOf(second.book)]).toEqual([newSoul, meaningOf(first.book)]);
      const { data } = await cardIn(file, format);
      const { entries } = data.character_book;
      expect([data.x_one, entries[0].x_one]).toEqual([
        original.data.x_one,
        original.data.character_book.entries[0].x_one,
      ]);
      expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
    }),
    runs,
  ));

test("a card's book keeps its meaning and order as World Info, which then never changes", () =>
  fc.assert(
    fc.asyncProperty(bookEntries, async (entries) => {
      const first = await read({ entries });
      const exported = JSON.parse(JSON.stringify(writeWorldInfo(first)));
      const second = await read(exported);
      expect(meaningOf(second)).toEqual(meaningOf(first));
      expect(JSON.parse(JSON.stringify(writeWorldInfo(second)))).toEqual(exported);
    }),
    runs,
  ));
