import dayjs from "dayjs";
import advancedFormat from "dayjs/plugin/advancedFormat.js";
import localizedFormat from "dayjs/plugin/localizedFormat.js";
import relativeTime from "dayjs/plugin/relativeTime.js";
import timezone from "dayjs/plugin/timezone.js";
import utc from "dayjs/plugin/utc.js";

// Cards are written with Moment's format strings, which Day.js reads with these.
for (const plugin of [advancedFormat, localizedFormat, relativeTime, utc, timezone]) dayjs.extend(plugin);

export interface TimeContext {
  now: Date;
  timeZone: string;
  /** When the user wrote before their newest message. */
  lastWroteAt?: Date;
}

const formats = new Map([
  ["time", "LT"],
  ["date", "LL"],
  ["weekday", "dddd"],
  ["isotime", "HH:mm"],
  ["isodate", "YYYY-MM-DD"],
]);

export function readTimeMacro(name: string, argument: string, context: TimeContext): string | undefined {
  const { now, timeZone, lastWroteAt } = context;
  if (name === "idle_duration") return lastWroteAt ? dayjs(lastWroteAt).from(now, true) : "just now";
  if (name === "time_utc" && /^[+-]\d{1,2}$/.test(argument)) {
    return dayjs.utc(now).add(Number(argument), "hour").format("LT");
  }
  const format = name === "datetimeformat" ? argument : !argument && formats.get(name);
  return format ? dayjs(now).tz(timeZone).format(format) : undefined;
}
