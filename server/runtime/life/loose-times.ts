// Times of day and weekdays as models and people write them, in English or Chinese.
import { weekdays } from "#contracts/hook.ts";
import { dayMinutes } from "#contracts/routine.ts";

const fold = (value: unknown) =>
  [value]
    .flat()
    .filter((part) => typeof part === "string" || typeof part === "number")
    .join(",")
    .normalize("NFKC")
    .toLowerCase()
    .trim();

const namedTimes = new Map(Object.entries({ noon: 720, midday: 720, 中午: 720, midnight: 0, 午夜: 0 }));
const clockTime =
  /^(?<before>凌晨|早上|上午|中午|下午|傍晚|晚上)?(?<hour>\d\d?)(?:[:.h点时]?(?<minute>[0-5]\d|半)分?(?::\d\d)?|[h点时])?(?:(?<after>[ap])\.?m\.?)?$/;

/** In minutes from midnight, up to the 1,440 of "24:00". */
export function readTimeOfDay(value: unknown): number | undefined {
  const text = fold(value).replaceAll(/\s/g, "");
  const parts = clockTime.exec(text)?.groups;
  if (!parts) return namedTimes.get(text);
  const minutes =
    hourOf(Number(parts.hour), parts.after ?? parts.before) * 60 +
    (parts.minute === "半" ? 30 : Number(parts.minute ?? 0));
  return minutes <= dayMinutes ? minutes : undefined;
}

function hourOf(hour: number, half: string | undefined): number {
  if (!half || hour > 12 || (half === "中午" && hour > 9)) return hour;
  if (half === "晚上" && (hour === 12 || hour < 5)) return hour % 12;
  return (hour % 12) + (["a", "凌晨", "早上", "上午"].includes(half) ? 0 : 12);
}

/** Each is rewritten as ISO numbers. */
const dayNames: [RegExp, string][] = [
  [/\b(?:daily|every ?day|all)\b|每天|每日|天天/g, "1-7"],
  [/\b(?:week|work) ?days?\b|工作日|平日/g, "1-5"],
  [/\bweek-?ends?\b|周末/g, "6-7"],
  ...["mon", "tue", "wed", "thu", "fri", "sat", "sun"].map((name, at): [RegExp, string] => [
    new RegExp(
      `\\b${name}[a-z]*\\.?|(?:周|星期|礼拜|(?<=[、至到]))[${"一 二 三 四 五 六 日天".split(" ")[at]}]`,
      "g",
    ),
    String(at + 1),
  ]),
  [/\b0\b/g, "7"],
];
const dayRange = /\b([1-7])(?: *(?:[-–—~至到]|to|through) *([1-7]))?\b/g;

function daysIn(text: string): number[] {
  const numbered = dayNames.reduce((all, [name, numbers]) => all.replace(name, ` ${numbers} `), text);
  return [...numbered.matchAll(dayRange)].flatMap(([, from, to = from]) => {
    const placeOf = (day: number) => (day - Number(from) + 7) % 7;
    return weekdays.filter((day) => placeOf(day) <= placeOf(Number(to)));
  });
}

/** ISO weekdays. To name none is to mean them all, and words that are not days give none. */
export function readWeekdays(value: unknown): number[] {
  const [named = "", excepted = ""] = fold(value).split(/except|but not|除了?/);
  const [wanted, unwanted] = [named ? daysIn(named) : [...weekdays], daysIn(excepted)];
  // Chinese also puts the exception first, as in 周一除外.
  if (excepted === "外")
    return weekdays.filter((day) => !daysIn(named.replace(/每[天日]/, "")).includes(day));
  return weekdays.filter((day) => wanted.includes(day) && !unwanted.includes(day));
}
