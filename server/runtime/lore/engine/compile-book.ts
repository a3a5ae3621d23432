import type { LorebookSettings, LoreEntry } from "#contracts/lore.ts";
import { indexPlainKeys, type Key } from "../keys/plain-keys.ts";
import { isRegexKey } from "../keys/regex-key.ts";
import { type Decorators, readDecorators } from "./decorators.ts";

export interface BookSource {
  id: string;
  name: string;
  settings: LorebookSettings;
  entries: { id: string; entry: LoreEntry }[];
}

/** One key of a book, with every entry that uses it. */
export interface BookKey extends Key {
  rules: Rule[];
}

export interface Condition {
  keys: BookKey[];
  rule: LoreEntry["secondaryRule"];
}

/** An entry with its decorators and its book's settings worked in. */
export interface Rule {
  id: string;
  book: CompiledBook;
  place: number;
  entry: LoreEntry;
  decorators: Decorators;
  body: string;
  keys: BookKey[];
  conditions: Condition[];
  scanDepth: number;
  sticky: number;
  cooldown: number;
  /** The text that it last put in a prompt, so that it is not counted again. */
  counted?: { text: string; tokens: number };
}

export interface RegexKey {
  key: BookKey;
  /** The key with its macros expanded. */
  expanded: string;
}

export interface KeyIndex {
  findPlain(text: string): BookKey[];
  regexes: RegexKey[];
}

export interface CompiledBook extends Omit<BookSource, "entries"> {
  index: KeyIndex;
  /** These differ from one conversation to the next, and so cannot be indexed ahead. */
  macroKeys: BookKey[];
  /** The entries that need no key. */
  keyless: Rule[];
  timed: Map<string, Rule>;
  /** The most messages that any entry looks back over. */
  scanDepth: number;
  /** The lowest level of recursion that any entry waits for. */
  lowestLevel: number;
}

const forever = Number.POSITIVE_INFINITY;

/** Does, once for each revision of a book, all the work that takes time for every entry. */
export function compileBook({ entries, ...source }: BookSource): CompiledBook {
  const { settings } = source;
  const book: CompiledBook = {
    ...source,
    index: indexKeys([]),
    macroKeys: [],
    keyless: [],
    timed: new Map(),
    scanDepth: 0,
    lowestLevel: forever,
  };
  const keys = new Map<string, BookKey>();

  for (const [place, { id, entry }] of entries.entries()) {
    const { decorators, body } = readDecorators(entry.content);
    const rule: Rule = {
      id,
      book,
      place,
      entry,
      decorators,
      body,
      keys: [],
      conditions: [],
      scanDepth: decorators.scan_depth ?? entry.scanDepth ?? settings.scanDepth,
      sticky: decorators.keep_activate_after_match ? forever : entry.sticky,
      cooldown: decorators.dont_activate_after_match ? forever : entry.cooldown,
    };
    const caseSensitive = entry.caseSensitive ?? settings.caseSensitive;
    const wholeWords = entry.wholeWords ?? settings.wholeWords;
    const register = (texts: string[] = []) =>
      [...new Set(texts.map((text) => text.trim()))].filter(Boolean).map((text) => {
        const name = `${Number(caseSensitive)}${Number(wholeWords)}${text}`;
        const known = keys.get(name);
        known?.rules.push(rule);
        const key = known ?? { text, caseSensitive, wholeWords, rules: [rule] };
        keys.set(name, key);
        return key;
      });

    rule.keys = register(entry.keys);
    const conditions: Condition[] = [
      { keys: register(entry.selective ? entry.secondaryKeys : []), rule: entry.secondaryRule },
      { keys: register(decorators.additional_keys), rule: "any" },
      { keys: register(decorators.exclude_keys), rule: "none" },
    ];
    rule.conditions = conditions.filter((condition) => condition.keys.length > 0);
    if (entry.enabled && (entry.constant || decorators.activate)) book.keyless.push(rule);
    if (rule.sticky || rule.cooldown) book.timed.set(id, rule);
    book.scanDepth = Math.max(book.scanDepth, rule.scanDepth);
    book.lowestLevel = Math.min(book.lowestLevel, entry.recursionLevel || forever);
  }

  const { macro = [], fixed = [] } = Object.groupBy(keys.values(), ({ text }) =>
    /\{\{|<(?:bot|char|user)>/i.test(text) ? "macro" : "fixed",
  );
  book.index = indexKeys(fixed);
  book.macroKeys = macro;
  return book;
}

export function indexKeys(keys: BookKey[], expand = (text: string) => text): KeyIndex {
  const plain: (Key & { key: BookKey })[] = [];
  const regexes: RegexKey[] = [];
  for (const key of keys) {
    const text = expand(key.text).trim();
    if (isRegexKey(text)) regexes.push({ key, expanded: text });
    else if (text) plain.push({ text, caseSensitive: key.caseSensitive, wholeWords: key.wholeWords, key });
  }
  const find = indexPlainKeys(plain);
  return { regexes, findPlain: (text) => find(text).map(({ key }) => key) };
}

/** Every key that is written anywhere in an entry. */
export function keysOf({ keys, secondaryKeys, content }: LoreEntry): string[] {
  const { additional_keys = [], exclude_keys = [] } = readDecorators(content).decorators;
  return [
    ...new Set([...keys, ...secondaryKeys, ...additional_keys, ...exclude_keys].map((key) => key.trim())),
  ];
}
