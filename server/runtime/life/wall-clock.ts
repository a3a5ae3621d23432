// Times of day as people mean them. One that a clock change skips moves on by the gap, and one that comes twice is
// the first of the two.
import { LRUCache } from "lru-cache";
import { Temporal } from "temporal-polyfill";

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;

export const plus = (time: Date, delayMs: number) => new Date(time.getTime() + delayMs);

/** A world's clock, as a zone. */
export function zoneOfOffset(utcOffsetMinutes: number): string {
  const time = new Temporal.PlainTime().add({ minutes: Math.abs(utcOffsetMinutes) });
  return (utcOffsetMinutes < 0 ? "-" : "+") + time.toString({ smallestUnit: "minute" });
}

// Reckoning in a zone is slow, and every hook asks about the same few minutes and days.
const wallClocks = new LRUCache<string, string>({ max: 5000 });
const instants = new LRUCache<string, number>({ max: 5000 });

function remembered<Value extends string | number>(
  cache: LRUCache<string, Value>,
  key: string,
  reckon: () => Value,
): Value {
  const value = cache.get(key) ?? reckon();
  cache.set(key, value);
  return value;
}

/** What a calendar and a clock show at an instant, as in 2027-03-02 and 08:00. */
export function wallClockAt(instant: Date, zone: string): { date: string; time: string } {
  const minute = Math.floor(instant.getTime() / minuteMs);
  const shown = remembered(wallClocks, `${minute} ${zone}`, () =>
    Temporal.Instant.fromEpochMilliseconds(minute * minuteMs)
      .toZonedDateTimeISO(zone)
      .toPlainDateTime()
      .toString(),
  );
  return { date: shown.slice(0, 10), time: shown.slice(11, 16) };
}

export function instantOf(date: string, time: string, zone: string): Date {
  const local = `${date}T${time}`;
  const reckon = () => Temporal.PlainDateTime.from(local).toZonedDateTime(zone).epochMilliseconds;
  return new Date(remembered(instants, `${local} ${zone}`, reckon));
}

export const addDays = (date: string, days: number) => Temporal.PlainDate.from(date).add({ days }).toString();

/** Monday is 1. */
export const weekdayOf = (date: string) => Temporal.PlainDate.from(date).dayOfWeek;

/** The local day that an instant falls in. */
export function dayAround(instant: Date, zone: string) {
  const { date } = wallClockAt(instant, zone);
  return { date, start: instantOf(date, "00:00", zone), end: instantOf(addDays(date, 1), "00:00", zone) };
}

/** From one time of day on a date to the next `to`. */
export function stretchOn(date: string, zone: string, from: string, to: string) {
  return {
    date,
    start: instantOf(date, from, zone),
    end: instantOf(to <= from ? addDays(date, 1) : date, to, zone),
  };
}

/** The stretch from one time of day to the next `to` that holds an instant, if there is one. */
export function stretchAround(instant: Date, zone: string, from: string, to: string) {
  const { date } = wallClockAt(instant, zone);
  // Around a clock change, the time on the wall does not tell on which day a night began.
  for (const began of to <= from ? [date, addDays(date, -1)] : [date]) {
    const stretch = stretchOn(began, zone, from, to);
    if (stretch.start <= instant && instant < stretch.end) return stretch;
  }
  return null;
}
