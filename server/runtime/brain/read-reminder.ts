// A small model cannot reckon with dates, so for it the time of a hook is read from the user's own words.
import type { ParsedResult } from "chrono-node";
import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";

/** The attributes of a `<hook>` that say when. */
type When = Partial<Record<"at" | "in" | "days", string>>;

const request =
  /\b(?:(?:remind|message|text|ping|write to) me (?=to|at|in|on|every|each|tomorrow|tonight)|wake me|(?:set|need|want) (?:a reminder|an alarm))|提醒我|叫醒我|叫我起/i;
const negation = /\b(?:don['’]?t|do not|never|stop|no need)\b[^,.!?]*$|(?:不要|不用|别)[^，。！？]*$/i;
const waking = /wake|alarm|叫醒|叫我起/i;
const repetition = /\b(?:every|each) (\w+)|\b(daily)\b|(每天|每日)|每个?((?:周|星期).|工作日)/i;
const bygone = /\b(last|ago|was|were|had)\b|上个?(周|星期)/i;
const sentences = new Intl.Segmenter("und", { granularity: "sentence" });

export const isChinese = (text: string) => /\p{sc=Han}/u.test(text);

/** `now` is on the user's wall clock, which is handled as if it were UTC. */
function timesIn(text: string, now: string): ParsedResult[] {
  const reference = { instant: new Date(`${now}Z`), timezone: 0 };
  return (isChinese(text) ? chinese : english).parse(text, reference, { forwardDate: true });
}

const stampOf = ({ start }: ParsedResult) => start.date().toISOString().slice(0, 16);
const namesDay = ({ start }: ParsedResult) => start.isCertain("day") || start.isCertain("weekday");

/** A request to be written to, with its time, which is null if none can be read. */
export function readReminder(text: string, now: string): { words: string; when: When | null } | null {
  for (const { segment } of sentences.segment(text)) {
    const asked = request.exec(segment);
    if (asked && !negation.test(segment.slice(0, asked.index)))
      return { words: segment.trim(), when: whenIn(segment, now) };
  }
  return null;
}

function whenIn(sentence: string, now: string): When | null {
  const found = timesIn(sentence, now);
  const timed = found.find(({ start }) => start.isCertain("hour"));
  const day = found.find(namesDay);
  if (timed && /min|hour|分钟|小时/i.test(timed.text)) {
    return { in: `${Math.round((Date.parse(`${stampOf(timed)}Z`) - Date.parse(`${now}Z`)) / 60_000)}m` };
  }
  const days = repetition.exec(sentence)?.slice(1).find(Boolean);
  if (!timed && !day) return null;
  const date = day && !days ? stampOf(day).slice(0, 10) : null;
  const time = timed ? timeOfDay(timed, sentence, date ? "" : now.slice(11)) : "08:00";
  if (days) return { at: time, days: /^(day|morning|evening|night)$/i.test(days) ? "daily" : days };
  return { at: date ? `${date}T${time}` : time };
}

/** "At 3" is in the afternoon, and so is "at 9" once the morning's has passed, unless someone is to be woken. */
function timeOfDay({ start, text }: ParsedResult, sentence: string, passed: string): string {
  const [hour, minute] = [start.get("hour") ?? 0, start.get("minute") ?? 0];
  const on = (hours: number) => `${String(hours).padStart(2, "0")}:${String(minute).padStart(2, "0")}`;
  const isPlain = start.isCertain("meridiem") || /\b0\d|[早凌上]/.test(text) || hour === 0 || hour >= 12;
  if (isPlain || waking.test(sentence)) return on(hour);
  return hour < 7 || (on(hour) < passed && on(hour + 12) > passed) ? on(hour + 12) : on(hour);
}

/** The morning of a day to come that a message speaks of. */
export function morningNamedIn(text: string, now: string): When | null {
  const day = bygone.test(text) || repetition.test(text) ? undefined : timesIn(text, now).find(namesDay);
  const at = day && `${stampOf(day).slice(0, 10)}T08:00`;
  return at && at > now ? { at } : null;
}
