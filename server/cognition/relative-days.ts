import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";
import { Temporal } from "temporal-polyfill";
import type { Day } from "#contracts/memory.ts";

// Left to search a text itself, chrono finds a date in "sat", "now" and "for three days".
const weekday = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const span = "(?:\\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten) (?:day|week|month|year)s?";
const inEnglish = [
  "the day (?:after tomorrow|before yesterday)|today|tonight|tomorrow|yesterday|last night",
  `(?<!the |my |our |his |her |their |your )(?:next|last|this) (?:weekend|week|month|year|${weekday})`,
  `${span} ago|(?<=\\b(?:will|going to|ll)\\b[^.!?]{0,80}|\\b(?:is|are|due|starts?|begins?) )in ${span}`,
].join("|");
const inChinese = [
  "(?<![以之然最今往此目提从])大?[前后]天|[今明昨][天晚]|[上下本这]个?(?:周|星期|礼拜)[一二三四五六日天]",
  "(?<!\\d)[\\d一两二三四五六七八九十]{1,3}(?:天|周|个月|年)[前后]|[上下]个?(?:周|星期)(?!末)|[上下]个月|[去明]年",
].join("|");
// Unless the date already stands beside it.
const undated = String.raw`(?! \(\d{4})`;
const phrases = new RegExp(
  `\\b(${inEnglish})\\b${undated}|(?:${inChinese})${undated}|\\b(\\d{4}-\\d\\d-\\d\\d)\\b`,
  "gi",
);

/** What chrono's Chinese lacks. */
const translations: [RegExp, string][] = [
  [/^上个?(周|星期)$/, "last week"],
  [/^下个?(周|星期)$/, "next week"],
  [/^上个月$/, "last month"],
  [/^下个月$/, "next month"],
  [/^去年$/, "last year"],
  [/^明年$/, "next year"],
];
const mostDays = 8;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export function localDate(at: Date, timeZone: string): string {
  return Temporal.Instant.fromEpochMilliseconds(at.getTime())
    .toZonedDateTimeISO(timeZone)
    .toPlainDate()
    .toString();
}

/** 聪明天真 holds no "tomorrow", and a Yesterday in the middle of a sentence is a title. */
function standsAlone(text: string, phrase: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 8), index);
  if (/[a-z]/i.test(phrase)) return !(/^[A-Z][a-z]/.test(phrase) && /\w ["“]?$/.test(before));
  const around = segmenter.segment(before + text.slice(index, index + phrase.length + 8));
  return around.containing(before.length)?.index === before.length;
}

function dateOf(text: string, phrase: string, index: number, at: Date, timeZone: string): string | undefined {
  if (!standsAlone(text, phrase, index)) return undefined;
  const words = translations.find(([pattern]) => pattern.test(phrase))?.[1] ?? phrase;
  const noon = { instant: new Date(`${localDate(at, timeZone)}T12:00Z`), timezone: 0 };
  const [found] = (/[a-z]/i.test(words) ? english : chinese).parse(words, noon);
  const length = /year|年/i.test(words) ? 4 : /month|月/i.test(words) ? 7 : 10;
  return found?.start.date().toISOString().slice(0, length);
}

/** The dates that a text speaks of, reckoned from when and where it was said. */
export function daysIn(text: string, at: Date, timeZone: string): Day[] {
  const found = text.matchAll(phrases).take(mostDays);
  const days = [...found].flatMap(({ 0: phrase, 2: iso, index }) => {
    const date = iso ?? dateOf(text, phrase, index, at, timeZone);
    return date ? [[phrase, { phrase, date }] as const] : [];
  });
  return [...new Map(days).values()];
}

/** A fact must still be true tomorrow, so it says the date. A person's own words stay, with the date beside them. */
export function withDates(
  text: string,
  at: Date,
  timeZone: string,
  { keepWords }: { keepWords: boolean },
): string {
  return text.replace(phrases, (phrase: string, isEnglish?: string, iso?: string, index = 0) => {
    const date = iso ? undefined : dateOf(text, phrase, index, at, timeZone);
    if (!date) return phrase;
    if (keepWords) return `${phrase} (${date})`;
    const rough = /week(?!end)|(周|星期)[前后]?$/i.test(phrase);
    if (!isEnglish) return rough ? `${date}前后` : date;
    const isNoun =
      /\b(by|until|till|since|from|for|of|on|before|after) $/i.test(text.slice(0, index)) ||
      /['’]/.test(text.charAt(index + phrase.length));
    return isNoun ? date : `${rough ? "around" : date.length < 10 ? "in" : "on"} ${date}`;
  });
}
