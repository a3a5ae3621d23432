import type { IndexedRecord } from "./circle-index.ts";

/** A longer silence ends an exchange. */
const exchangeGapMs = 30 * 60_000;

export function inOneExchange(one: IndexedRecord, other: IndexedRecord): boolean {
  return (
    one.thread !== undefined &&
    one.thread === other.thread &&
    Math.abs(one.atMs - other.atMs) <= exchangeGapMs
  );
}

/** The messages of the same exchange from this many turns after a record to that many. Earlier ones are negative. */
export function turnsAround(record: IndexedRecord, from: number, to: number): IndexedRecord[] {
  const found: IndexedRecord[] = [];
  for (let turns = Math.max(from, -record.depth); turns <= to; turns++) {
    const other = turns === 0 ? record : record.thread?.[record.depth + turns];
    if (other && (turns === 0 || inOneExchange(record, other))) found.push(other);
  }
  return found;
}
