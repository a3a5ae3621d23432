// A small model cannot reckon with dates, so for it the time of a hook is read from the user's own words.
import type { ParsedResult } from "chrono-node";
import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";

/** The attributes of a `<hook>` that say when. */
type When = Partial<Record<"at" | "in" | "days", string>>;

const lead = String.raw`^|[,;:]|\b(?:please|and|also|just|then|(?:can|could|will|would) you|(?:you|forget|remember) to)`;
const inEnglish = new RegExp(
  String.raw`(?:${lead})\s*(?:(?:remind|wake|message|text|ping|write to) me\b|set (?:a reminder|an alarm))`,
  "i",
);
// Not where someone else is said to do it, or the agent is told not to.
const inChinese =
  /(?<!(?:[他她它妈爸]|不要|不用|(?<![特分区告])别(?!忘))[^，。！？你请]*)(?:提醒我|叫醒我|叫我起)/;
const waking = /wake|alarm|叫醒|叫我起/i;
const weekday = "(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?";
const everyDay = /\b(?:every|each) (?:day|morning|evening|night)\b|\bdaily\b|每[天日晚]/i;
const everyWeek = new RegExp(
  String.raw`\b(?:every|each) ((?:(?:${weekday})(?:, ?| and | or )?)+)|每个?(?:周|星期|礼拜)([一二三四五六日天、和]+)|每个?(工作日)`,
  "i",
);
const otherRepetition =
  /\b(?:every|each) (?:\S+ )?(?:minute|hour|day|week|month|year)|每[^，。]{0,4}(?:分钟|小时|周|月|年)/i;
const partOfDay = /afternoon|evening|night|下午|晚/i;
const bygone = /\b(last|ago|was|were|had|every|each)\b|上个?(周|星期)|每/i;
const sentences = new Intl.Segmenter("und", { granularity: "sentence" });

export const isChinese = (text: string) => /\p{sc=Han}/u.test(text);

/** `now` is on the user's wall clock, which is handled as if it were UTC. */
function timesIn(text: string, now: string, parser: typeof english | typeof chinese): ParsedResult[] {
  return parser.parse(text, { instant: new Date(`${now}Z`), timezone: 0 }, { forwardDate: true });
}

const stampOf = ({ start }: ParsedResult) => start.date().toISOString().slice(0, 16);
const namesDay = ({ start }: ParsedResult) => start.isCertain("day") || start.isCertain("weekday");
const isDuration = ({ text }: ParsedResult) => /min|hour|分钟|小时/i.test(text);

/** The requests to be written to, each with its time, which is null if none can be read. */
export function readReminders(text: string, now: string): { words: string; when: When | null }[] {
  return [...sentences.segment(text)].flatMap(({ segment }) => {
    const parser = inChinese.test(segment) ? chinese : inEnglish.test(segment) && english;
    if (!parser) return [];
    // In "at five to book a table for Friday", Friday is not when.
    const when =
      whenIn(segment.replace(/(?<=\bme\b.*) to\b.*/is, ""), now, parser) ?? whenIn(segment, now, parser);
    // "Remind me what your cat is called" asks for nothing later.
    const isForLater = when || parser === chinese || !/remind me(?! to\b| every| each)/i.test(segment);
    return isForLater ? { words: segment.trim(), when } : [];
  });
}

function daysIn(sentence: string): string | undefined {
  const [, named, numerals, working] = everyWeek.exec(sentence) ?? [];
  return (
    named ??
    working ??
    numerals?.replace(/[^、和]/g, " 周$&") ??
    (everyDay.test(sentence) ? "daily" : undefined)
  );
}

function whenIn(sentence: string, now: string, parser: typeof english | typeof chinese): When | null {
  const days = daysIn(sentence);
  if (!days && otherRepetition.test(sentence)) return null;
  const found = timesIn(sentence, now, parser);
  const delay = found.find((result) => isDuration(result) && /^in\b|后/i.test(result.text));
  if (delay)
    return { in: `${Math.round((Date.parse(`${stampOf(delay)}Z`) - Date.parse(`${now}Z`)) / 60_000)}m` };
  const moments = found.filter((result) => !isDuration(result));
  const timed =
    moments.find(({ start }) => start.isCertain("hour")) ?? moments.find(({ text }) => partOfDay.test(text));
  const day = moments.find(namesDay);
  if (!timed && !day && !days) return null;
  const date = day && !days ? stampOf(day).slice(0, 10) : null;
  const time = timed ? timeOfDay(timed, sentence, date || days ? "" : now.slice(11)) : "08:00";
  return { at: date ? `${date}T${time}` : time, days };
}

/** "At 3" is in the afternoon, and so is "at 9" once the morning's has passed, unless someone is to be woken. */
function timeOfDay({ start, text }: ParsedResult, sentence: string, passed: string): string {
  const minute = start.isCertain("hour") ? (start.get("minute") ?? 0) : 0;
  const hour = start.get("hour") ?? 0;
  const on = (hours: number) => `${String(hours).padStart(2, "0")}:${String(minute).padStart(2, "0")}`;
  const isPlain = start.isCertain("meridiem") || /\b0\d|[早凌上]/.test(text) || hour === 0 || hour >= 12;
  if (isPlain || waking.test(sentence)) return on(hour);
  return hour < 7 || (on(hour) < passed && on(hour + 12) > passed) ? on(hour + 12) : on(hour);
}

/** The morning of a day to come that a message speaks of. */
export function morningNamedIn(text: string, now: string): When | null {
  const day = bygone.test(text)
    ? undefined
    : timesIn(text, now, isChinese(text) ? chinese : english).find(namesDay);
  const at = day && `${stampOf(day).slice(0, 10)}T08:00`;
  return at && at > now ? { at } : null;
}
