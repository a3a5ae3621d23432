import { boundedSearch } from "../keys/bounded-search.ts";
import { isKnownSlow, recordStall } from "../keys/slow-keys.ts";
import {
  type BookKey,
  type CompiledBook,
  indexKeys,
  type KeyIndex,
  type RegexKey,
  type Rule,
} from "./compile-book.ts";

/** What a fired entry adds to the text that is scanned. */
export interface Passage {
  title: string;
  text: string;
}

const regexAllowanceMs = 250;
// Regex keys are written for this layout: the newest message first, and U+0001 before each.
const laidOut = (texts: string[]) => texts.map((text) => `\u0001${text}`).join("\n");

/** Which keys have been seen in the course of one scan, and where. */
export class Sightings {
  /** Regex keys that were stopped, or that there was no time left for. */
  readonly unfinished = new Map<BookKey, "slow" | "skipped">();
  /** Newest first. */
  readonly #messages: string[];
  readonly #indexes: Map<CompiledBook, KeyIndex[]>;
  readonly #search = boundedSearch(regexAllowanceMs);
  /** For each key in the conversation, how many messages back one must look to see it. */
  readonly #depths = new Map<BookKey, number>();
  readonly #passages = new Map<BookKey, Passage>();
  #passageText = "";

  constructor(books: CompiledBook[], messages: string[], expand: (text: string) => string) {
    this.#messages = messages;
    this.#indexes = new Map(books.map((book) => [book, [book.index, indexKeys(book.macroKeys, expand)]]));
  }

  /** Where an entry sees a key: null in the conversation, else in a passage, and undefined if nowhere. */
  where(key: BookKey, rule: Rule): Passage | null | undefined {
    const depth = this.#depths.get(key);
    return depth !== undefined && depth <= rule.scanDepth ? null : this.#passages.get(key);
  }

  /** Returns the keys that were found. */
  async readConversation(): Promise<BookKey[]> {
    const see = (key: BookKey, depth: number) =>
      this.#depths.set(key, Math.min(depth, this.#depths.get(key) ?? depth));
    for (const [book, indexes] of this.#indexes) {
      for (const [at, message] of this.#messages.slice(0, book.scanDepth).entries()) {
        for (const key of indexes.flatMap((index) => index.findPlain(message))) see(key, at + 1);
      }
    }
    for (const { key, depth } of await this.#matchRegexes([...this.#indexes.keys()])) see(key, depth);
    return [...this.#depths.keys()];
  }

  /** Returns the keys of these books that no passage held before. */
  async readPassages(books: CompiledBook[], passages: Passage[]): Promise<BookKey[]> {
    const found: BookKey[] = [];
    const see = (key: BookKey, passage: Passage | undefined) => {
      if (!passage || this.#passages.has(key)) return;
      this.#passages.set(key, passage);
      found.push(key);
    };
    const indexes = books.flatMap((book) => this.#indexes.get(book) ?? []);
    const starts = passages.map((passage) => {
      for (const key of indexes.flatMap((index) => index.findPlain(passage.text))) see(key, passage);
      const start = this.#passageText.length;
      this.#passageText += `\n${laidOut([passage.text])}`;
      return start;
    });
    for (const { key, offset } of await this.#matchRegexes(books)) {
      see(key, passages[starts.findLastIndex((start) => start <= offset)] ?? passages[0]);
    }
    return found;
  }

  /** Tries the regex keys on all the text so far. A match's `offset` counts from where the passages begin. */
  async #matchRegexes(books: CompiledBook[]) {
    const texts = new Map<number, string>();
    const textAt = (depth: number) => {
      const text = texts.get(depth) ?? laidOut(this.#messages.slice(0, depth)) + this.#passageText;
      texts.set(depth, text);
      return text;
    };
    const searches: (RegexKey & { bookId: string; depth: number; text: string })[] = [];
    for (const book of books) {
      for (const { key, expanded } of this.#indexes.get(book)?.flatMap((index) => index.regexes) ?? []) {
        if (this.unfinished.has(key) || this.#passages.has(key)) continue;
        const inUse = key.rules.filter((rule) => rule.entry.enabled && this.where(key, rule) === undefined);
        for (const depth of new Set(inUse.map((rule) => Math.min(rule.scanDepth, this.#messages.length)))) {
          const text = textAt(depth);
          if (isKnownSlow(book.id, key.text, text.length)) this.unfinished.set(key, "slow");
          else if (text) searches.push({ key, expanded, bookId: book.id, depth, text });
        }
      }
    }
    const results = await this.#search(searches.map(({ expanded, text }) => ({ key: expanded, text })));
    return searches.flatMap(({ key, bookId, depth, text }, at) => {
      const result = results[at] ?? "skipped";
      if (result === "slow") recordStall(bookId, key.text, text.length);
      if (typeof result === "string") this.unfinished.set(key, result);
      else if (result >= 0) return { key, depth, offset: result - text.length + this.#passageText.length };
      return [];
    });
  }
}
