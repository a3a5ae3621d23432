import { Temporal } from "temporal-polyfill";
import { LineFault } from "./json-lines.ts";

const months = "january february march april may june july august september october november december".split(
  " ",
);

const weekday = /(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?/;
/** None starts with a number that could be either the day or the month. */
const days = [
  /(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?/,
  /(?<month>[a-z]{3,9})\.?\s+(?<day>\d\d?)(?:st|nd|rd|th)?,?\s+(?<year>\d{4})/,
  /(?<day>\d\d?)(?:st|nd|rd|th)?[\s.-]+(?<month>[a-z]{3,9})[\s.,-]+(?<year>\d{4})/,
];
const clock =
  /(?<hour>\d\d?)[:h]\s*(?<minute>\d\d?)m?(?:[:\s]*(?<second>\d\d?)(?:[.,](?<fraction>\d+)|s\s*(?<ms>\d{1,3})ms|s)?)?\s*(?:(?<half>[ap])\.?m\.?)?/;
const zone = /\s*(?<utc>z|utc|gmt)?(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?)?(?:\s+\(.*\))?/;
const spellings = days.map(
  (day) =>
    new RegExp(`^${weekday.source}${day.source}(?:(?:t|[\\s,@]+(?:at\\s+)?)${clock.source}${zone.source})?$`),
);

/** As milliseconds this is in 1973, and as seconds in the year 5138. */
const earliestMs = 1e11;
const longestSpelling = 100;

/** Reads a time in any spelling that a chat file has had. One with no zone is in `timeZone`. */
export function readDate(value: unknown, timeZone: string): Date | null {
  const text = (typeof value === "string" ? value : JSON.stringify(value ?? "")).trim().toLowerCase();
  // What SillyTavern writes when it has lost a time is among these.
  if (/^(""|invalid date|nan|null|undefined|)$/.test(text)) return null;
  const date = new Date(epochMsOf(text, timeZone));
  if (date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999) return date;
  const shown = JSON.stringify(value).slice(0, longestSpelling);
  throw new LineFault("lineBadDate", { date: shown });
}

function epochMsOf(text: string, timeZone: string): number {
  if (text.length > longestSpelling) return Number.NaN;
  if (/^(0|\d{9,})(\.\d+)?$/.test(text)) return Number(text) * (Number(text) < earliestMs ? 1000 : 1);
  const parts = spellings.find((spelling) => spelling.test(text))?.exec(text)?.groups;
  if (!parts) return Number.NaN;
  const { month = "", hour = "0", half, fraction = "", utc, sign, hours = "", minutes = "00" } = parts;
  const fields = {
    year: Number(parts.year),
    month: Number(month) || months.findIndex((name) => name.startsWith(month)) + 1,
    day: Number(parts.day),
    hour: half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour),
    minute: Number(parts.minute ?? 0),
    second: Number(parts.second ?? 0),
    millisecond: Number(parts.ms ?? fraction.slice(0, 3).padEnd(3, "0")),
    timeZone: sign ? `${sign}${hours.padStart(2, "0")}:${minutes}` : utc ? "UTC" : timeZone,
  };
  try {
    return Temporal.ZonedDateTime.from(fields, { overflow: "reject" }).epochMilliseconds;
  } catch {
    return Number.NaN;
  }
}
