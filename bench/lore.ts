import { lorebookSettingsSchema, loreEntrySchema } from "#contracts/lore.ts";
import { seededRandom } from "#platform";
import { type CompiledBook, compileBook } from "../server/runtime/lore/engine/compile-book.ts";
import { scanLore } from "../server/runtime/lore/engine/scan-lore.ts";
import { median, timed } from "./support/measure.ts";

const keysPerEntry = 2;
const mentioned = 5;
const rounds = 200;

const random = seededRandom("lore");
const syllables = "ka re mi to su la ven dor ish an el or um ba thi gru".split(" ");
/** Keys and text are made of the same syllables, so the matcher follows many keys part of the way. */
const word = (length: number) =>
  Array.from({ length }, () => syllables[Math.floor(random() * syllables.length)]).join("");

function makeBook(keys: string[]) {
  const entries = Array.from({ length: keys.length / keysPerEntry }, (_, at) => ({
    id: String(at),
    entry: loreEntrySchema.parse({
      keys: keys.slice(at * keysPerEntry, (at + 1) * keysPerEntry),
      content: `Fact ${at}. ${"It is old, and people tell stories about it. ".repeat(6)}`,
    }),
  }));
  const start = performance.now();
  const book = compileBook({ id: "book", name: "Book", settings: lorebookSettingsSchema.parse({}), entries });
  return { book, compileMs: performance.now() - start };
}

/** A text that names the first few entries of every book, and no other. */
function makeText(keys: string[], characters: number): string {
  let text = keys.slice(0, mentioned * keysPerEntry).join(" ");
  while (text.length < characters) text += ` ${word(1 + Math.floor(random() * 4))}`;
  return text;
}

function medianScanMs(book: CompiledBook, texts: string[]): Promise<number> {
  async function scan(round: number): Promise<void> {
    const { fired } = await scanLore([[book]], {
      recent: [{ name: "Ilo", text: texts[round % texts.length] ?? "" }],
      chatLength: 1,
      agentMessages: 0,
      greetingIndex: 0,
      contextTokens: 8192,
      timers: undefined,
      random,
      expand: (text) => text,
    });
    if (fired.length !== mentioned) throw new Error(`${fired.length} entries fired, not ${mentioned}`);
  }
  return median(rounds, (round) => timed(() => scan(round)), 2);
}

export async function run(): Promise<void> {
  const distinct = new Set<string>();
  while (distinct.size < 100_000) distinct.add(word(6));
  const keys = [...distinct];
  const lengths = [1000, 10_000, 100_000];
  const texts = lengths.map((length) => Array.from({ length: 5 }, () => makeText(keys, length)));
  await medianScanMs(makeBook(keys.slice(0, 100)).book, texts[1] ?? []);

  console.log(
    `\nLore: median ms for a scan in which ${mentioned} entries fire, by keys and by characters scanned`,
  );
  console.table(
    await Array.fromAsync([100, 1000, 10_000, 100_000], async (count) => {
      const { book, compileMs } = makeBook(keys.slice(0, count));
      const scans = await Array.fromAsync(lengths, async (length, at) => [
        `${length} characters`,
        await medianScanMs(book, texts[at] ?? []),
      ]);
      return { keys: count, "compile once": Math.round(compileMs), ...Object.fromEntries(scans) };
    }),
  );
}
