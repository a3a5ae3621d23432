import type { CircleIndex, IndexedRecord } from "./circle-index.ts";

/** The admitted records with the highest scores above zero, best first. The newer of two equals wins. */
export function bestRecords(
  { records }: CircleIndex,
  scores: Float32Array,
  count: number,
  admits: (record: IndexedRecord) => boolean,
): IndexedRecord[] {
  let best: IndexedRecord[] = [];
  let floor = 0;
  const scoreOf = (record?: IndexedRecord) => (record && scores[record.slot]) ?? 0;
  const trim = () => {
    best = best.sort((one, other) => scoreOf(other) - scoreOf(one)).slice(0, count);
    floor = scoreOf(best[count - 1]);
  };
  for (let slot = scores.length - 1; slot >= 0; slot--) {
    if ((scores[slot] ?? 0) <= floor) continue;
    const record = records[slot];
    if (record && admits(record) && best.push(record) >= 2 * count) trim();
  }
  trim();
  return best;
}
