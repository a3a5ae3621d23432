import type { CircleIndex, IndexedRecord } from "./circle-index.ts";
import { dayMs } from "./named-periods.ts";
import type { Query } from "./read-question.ts";
import { scratch } from "./scratch.ts";

/** People tell of a day for some days after it. */
const tellingDays = 7;

/** One for a record said in, or about, a period that the question names. It fades over the days after. */
export function dateMatchOf({ atMs, days }: IndexedRecord, { periods, offsetMs }: Query): number {
  const saidOn = Math.floor((atMs + offsetMs) / dayMs);
  let match = 0;
  for (const { firstDay, lastDay } of periods) {
    for (const day of days) if (day.firstDay >= firstDay && day.lastDay <= lastDay) return 1;
    if (saidOn >= firstDay) match = Math.max(match, Math.min(1, 1 - (saidOn - lastDay) / (tellingDays + 1)));
  }
  return match;
}

export function speaksOfPeriod({ days }: IndexedRecord, { periods }: Query): boolean {
  return days.some((day) =>
    periods.some(({ firstDay, lastDay }) => day.lastDay >= firstDay && day.firstDay <= lastDay),
  );
}

/** By slot. Within a period, the records that share words come first. */
export function matchDates({ records }: CircleIndex, query: Query, wordScores: Float32Array): Float32Array {
  const scores = scratch(Float32Array, query.periods.length > 0 ? records.length : 0);
  for (let slot = 0; slot < scores.length; slot++) {
    const record = records[slot];
    if (record) scores[slot] = dateMatchOf(record, query) * (1 + (wordScores[slot] ?? 0));
  }
  return scores;
}
