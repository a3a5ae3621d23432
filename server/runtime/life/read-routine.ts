import {
  activityCharacters,
  dayMinutes,
  mostRoutineEntries,
  type Routine,
  type RoutineEntry,
} from "#contracts/routine.ts";
import { storable } from "#contracts/text.ts";
import { readTimeOfDay, readWeekdays } from "./loose-times.ts";

const inLowerCase = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]))
    : {};

const timeAt = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);

function readEntry(value: unknown): RoutineEntry | undefined {
  const fields = inLowerCase(value);
  const from = readTimeOfDay(fields.from ?? fields.start);
  const to = readTimeOfDay(fields.to ?? fields.end);
  const days = readWeekdays(fields.days ?? fields.day);
  const written = typeof fields.activity === "string" ? fields.activity.trim() : "";
  const activity = storable(written.slice(0, activityCharacters)).trim();
  if (from === undefined || to === undefined || days.length === 0 || !activity) return undefined;
  return {
    // Friday's 24:00 is on Saturday.
    days: from === dayMinutes ? days.map((day) => (day % 7) + 1).sort() : days,
    from: timeAt(from),
    to: timeAt(to),
    activity,
  };
}

/** A routine as a model or a file has it. A stretch that cannot be read is left out, and with none there is no routine. */
export function readRoutine(value: unknown): Routine | undefined {
  const fields = inLowerCase(value);
  const listed = [value, fields.entries, ...Object.values(fields)].find(Array.isArray) ?? [];
  // A small model repeats itself.
  const distinct = new Map<string, RoutineEntry>();
  for (const entry of listed.slice(0, 10 * mostRoutineEntries).map(readEntry)) {
    if (entry) distinct.set(JSON.stringify(entry), entry);
  }
  if (distinct.size === 0) return undefined;
  return {
    clock:
      typeof fields.clock === "string" && /\bworld\b/i.test(fields.clock.normalize("NFKC"))
        ? "world"
        : "user",
    entries: [...distinct.values()].slice(0, mostRoutineEntries),
  };
}
