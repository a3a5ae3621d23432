import type { ParsedResult } from "chrono-node";
import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";
import { Temporal } from "temporal-polyfill";

/** Days since 1970 on the user's calendar, both ends included. */
export interface Period {
  firstDay: number;
  lastDay: number;
}

// Not the platform's, whose index would load the whole server into the search thread.
export const dayMs = 86_400_000;

/** Takes a day, a month or a year. */
export function periodOf(isoDate: string): Period {
  const [year = 0, month, day] = isoDate.split("-").map(Number);
  if (!month || !day) return monthsOf(year, month ?? 1, month ? 1 : 12);
  const firstDay = Date.UTC(year, month - 1, day) / dayMs;
  return { firstDay, lastDay: firstDay };
}

export function offsetMsOf(now: Date, timeZone: string): number {
  return (
    Temporal.Instant.fromEpochMilliseconds(now.getTime()).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6
  );
}

/** The days, weeks, months and years that a text names. */
export function periodsNamedIn(text: string, now: Date, offsetMs: number): Period[] {
  const parser = /\p{sc=Han}/u.test(text) ? chinese : english;
  const results = parser.parse(text, { instant: now, timezone: offsetMs / 60_000 });
  const periods = results.flatMap(periodsOf);
  if (periods.length > 0) return periods;
  const years = text.match(/(?<=\b(in|of|during) )(19|20)\d\d\b|\d{4}(?=年)/gi) ?? [];
  return years.map((year) => monthsOf(Number(year), 1, 12));
}

function periodsOf({ start, end, text }: ParsedResult): Period[] {
  // "Now" and "for two years" say nothing of when a thing was told.
  if (/^(now|for |within |现在)/i.test(text)) return [];
  const [year, month, day] = [start.get("year") ?? 0, start.get("month") ?? 1, start.get("day") ?? 1];
  if (/year|年前|[去今明前]年$/i.test(text)) return [monthsOf(year, 1, 12)];
  const firstDay = Date.UTC(year, month - 1, day) / dayMs;
  if (/\bweeks?\b/i.test(text)) return [{ firstDay: firstDay - 6, lastDay: firstDay + 6 }];
  if (start.isCertain("weekday") && !start.isCertain("day"))
    return [firstDay, firstDay - 7].map((one) => ({ firstDay: one, lastDay: one }));
  if (!start.isCertain("month")) return [];
  const spanDays = end ? Math.round((end.date().getTime() - start.date().getTime()) / dayMs) : 0;
  // Without a year the parser takes the nearest, but what is remembered lies behind.
  return (start.isCertain("year") ? [year] : [year, year - 1]).map((inYear) => {
    if (!start.isCertain("day") || /month/i.test(text)) return monthsOf(inYear, month, 1);
    const first = Date.UTC(inYear, month - 1, day) / dayMs;
    return { firstDay: first, lastDay: first + spanDays };
  });
}

function monthsOf(year: number, month: number, count: number): Period {
  return {
    firstDay: Date.UTC(year, month - 1) / dayMs,
    lastDay: Date.UTC(year, month - 1 + count) / dayMs - 1,
  };
}
