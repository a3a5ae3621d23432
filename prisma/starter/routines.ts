import type { Locale } from "#contracts/locale.ts";
import type { Routine } from "#contracts/routine.ts";

type Week = [days: number[], from: string, to: string, activity: Record<Locale, string>][];

/** One table for both languages, so that an agent is doing the same in each. */
const routineOf =
  (week: Week) =>
  (locale: Locale): Routine => ({
    clock: "world",
    entries: week.map(([days, from, to, activity]) => ({ days, from, to, activity: activity[locale] })),
  });

const daily = [1, 2, 3, 4, 5, 6, 7];
const mondays = [1];
const sundays = [7];
const tuesdayToSaturday = [2, 3, 4, 5, 6];
const allButSunday = [1, 2, 3, 4, 5, 6];

export const mirasRoutine = routineOf([
  [daily, "06:30", "07:30", { en: "at Odile's for buns and news", "zh-CN": "在欧婶面包房买面包、听闲话" }],
  [
    tuesdayToSaturday,
    "07:30",
    "09:00",
    { en: "hauling flowers up from the quay", "zh-CN": "在从老码头往坡上搬花" },
  ],
  [tuesdayToSaturday, "09:00", "18:00", { en: "at the shop", "zh-CN": "在看店" }],
  [
    tuesdayToSaturday,
    "12:30",
    "13:00",
    { en: "guarding her lunch from the gull", "zh-CN": "在一边吃午饭一边防海鸥" },
  ],
  [mondays, "08:00", "17:00", { en: "out on the coast trail", "zh-CN": "在走海崖小路" }],
  [sundays, "09:00", "13:00", { en: "potting cuttings on the step", "zh-CN": "在门口台阶上给花换盆" }],
  [sundays, "14:00", "18:00", { en: "avoiding the bookkeeping", "zh-CN": "在想方设法不碰账本" }],
  [daily, "18:00", "20:00", { en: "cooking for half the street", "zh-CN": "在做够半条街吃的晚饭" }],
  [daily, "20:00", "22:30", { en: "listening to a concert on the radio", "zh-CN": "在听收音机里的音乐会" }],
  [daily, "22:30", "06:30", { en: "asleep above the shop", "zh-CN": "在花店楼上睡觉" }],
]);

export const yukisRoutine = routineOf([
  [daily, "07:00", "08:30", { en: "going through her notebook over tea", "zh-CN": "在边喝茶边翻小本子" }],
  [allButSunday, "08:30", "12:00", { en: "tuning the pianos at Halcyon Hall", "zh-CN": "在翠鸟音乐厅调琴" }],
  [daily, "12:00", "13:00", { en: "having noodles at Second Helping", "zh-CN": "在返场面馆吃面" }],
  [allButSunday, "13:00", "18:00", { en: "in the workshop", "zh-CN": "在调律间干活" }],
  [
    sundays,
    "08:30",
    "12:00",
    { en: "wincing her way over Buskers' Bridge", "zh-CN": "在卖艺桥上边散步边皱眉" },
  ],
  [sundays, "13:00", "18:00", { en: "busy with an old upright", "zh-CN": "在摆弄一架旧琴" }],
  [daily, "18:00", "19:30", { en: "coaxing the Duchess into tune", "zh-CN": "在伺候“太后”准备登台" }],
  [daily, "19:30", "22:00", { en: "listening from under the stage", "zh-CN": "在舞台底下听音乐会" }],
  [daily, "22:00", "23:30", { en: "reading a bad detective novel", "zh-CN": "在看一本烂侦探小说" }],
  [daily, "23:30", "07:00", { en: "asleep", "zh-CN": "在睡觉" }],
]);
