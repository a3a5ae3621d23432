import { LRUCache } from "lru-cache";
import { boundedSearch } from "./bounded-search.ts";
import { isRegexKey } from "./regex-key.ts";

const checkAllowanceMs = 400;
/** A key that is slow on a text no longer than this is slow on any. */
const shortText = 2000;

/** Whether each key that was checked is slow. That is a fact about the key, whoever wrote it. */
const verdicts = new LRUCache<string, boolean>({
  maxSize: 16_000_000,
  sizeCalculation: (_, key) => key.length + 100,
});
/** For each key that a scan had to stop, by book: the length of text from which it is no longer tried. */
const stalls = new LRUCache<string, Map<string, number>>({ max: 10_000 });

/** The regex keys among these that would never finish. When there are many, a later call finds more. */
export async function findSlowKeys(keys: Iterable<string>): Promise<string[]> {
  const distinct = [...new Set(keys)];
  const unchecked = distinct.filter((key) => !verdicts.has(key) && isRegexKey(key));
  const results = await boundedSearch(checkAllowanceMs)(unchecked.map((key) => ({ key })));
  for (const [at, key] of unchecked.entries()) {
    if (results[at] !== "skipped") verdicts.set(key, results[at] === "slow");
  }
  return distinct.filter((key) => verdicts.get(key));
}

/** One pasted novel does not rule a key out for ordinary messages. */
export function recordStall(bookId: string, key: string, textLength: number): void {
  const ofBook = stalls.get(bookId) ?? new Map<string, number>();
  stalls.set(bookId, ofBook.set(key, textLength <= shortText ? 0 : textLength / 2));
}

/** Whether a key was found to be slow, or had to be stopped on a text about this long. */
export function isKnownSlow(bookId: string, key: string, textLength = Number.POSITIVE_INFINITY): boolean {
  const from = stalls.get(bookId)?.get(key);
  return verdicts.peek(key) === true || (from !== undefined && textLength >= from);
}
