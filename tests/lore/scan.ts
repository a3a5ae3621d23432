import type * as z from "zod";
import { lorebookSettingsSchema, loreEntrySchema } from "#contracts/lore.ts";
import { soulSchema } from "#contracts/soul.ts";
import { seededRandom } from "#platform";
import { type CompiledBook, compileBook } from "../../server/runtime/lore/engine/compile-book.ts";
import { type Scan, scanLore } from "../../server/runtime/lore/engine/scan-lore.ts";
import { expandMacros } from "../../server/runtime/macros/expand-macros.ts";
import { macroContext } from "../../server/runtime/macros/macro-context.ts";

export type Entries = Record<string, z.input<typeof loreEntrySchema>>;

const macros = macroContext({
  account: { name: "Ilo", timeZone: null },
  soul: soulSchema.parse({ name: "Wren" }),
  now: new Date(0),
  pickSeed: "",
  drawSeed: "",
});

/** A book whose entries are named by their titles. */
export function book(entries: Entries, settings: z.input<typeof lorebookSettingsSchema> = {}) {
  return compileBook({
    id: crypto.randomUUID(),
    name: "Book",
    settings: lorebookSettingsSchema.parse(settings),
    entries: Object.entries(entries).map(([title, entry]) => ({
      id: title,
      entry: loreEntrySchema.parse({ title, content: "…", ...entry }),
    })),
  });
}

/** Scans what Ilo wrote, oldest first. Each book is a tier of its own. */
export async function scan(
  books: CompiledBook | CompiledBook[],
  said: string | string[],
  rest: Partial<Scan> = {},
) {
  const recent = [said].flat().map((text) => ({ name: "Ilo", text }));
  const result = await scanLore(
    [books].flat().map((one) => [one]),
    {
      recent,
      chatLength: recent.length,
      agentMessages: 0,
      greetingIndex: 0,
      contextTokens: 8000,
      timers: undefined,
      random: seededRandom(1),
      expand: (text) => expandMacros(text, macros),
      ...rest,
    },
  );
  return { ...result, titles: result.fired.map(({ title }) => title) };
}

export const fires = async (entry: Entries[string], said: string | string[], rest?: Partial<Scan>) =>
  (await scan(book({ entry }), said, rest)).fired.length === 1;
