import { useFormatter, useTimeZone, useTranslations } from "next-intl";
import { useClock } from "../ui/use-clock.ts";
import { daysBetween, minuteMs, wallClockOf } from "./wall-clock.ts";

const nearDays: Record<number, "yesterday" | "today" | "tomorrow"> = {
  [-1]: "yesterday",
  0: "today",
  1: "tomorrow",
};

/** An instant as a person says it: `day` is "Tomorrow", `time` is "8:00 AM" and `at` is "tomorrow at 8:00 AM". */
export function useWhen() {
  const t = useTranslations("life.when");
  const format = useFormatter();
  const zone = useTimeZone();
  const today = wallClockOf(useClock(minuteMs), zone).date;

  const time = (iso: string) => format.dateTime(new Date(iso), { timeStyle: "short" });
  function place(iso: string) {
    const instant = new Date(iso);
    const { date } = wallClockOf(instant, zone);
    const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
    return {
      near: nearDays[daysBetween(today, date)],
      date: format.dateTime(instant, { year, weekday: "short", month: "short", day: "numeric" }),
    };
  }
  return {
    time,
    day(iso: string) {
      const { near, date } = place(iso);
      return near ? t(`days.${near}`) : date;
    },
    /** With its date always, for where "tomorrow" could be counted from another day. */
    dated: (iso: string) => t("date", { date: place(iso).date, time: time(iso) }),
    at(iso: string) {
      const { near, date } = place(iso);
      return near ? t(near, { time: time(iso) }) : t("date", { date, time: time(iso) });
    },
  };
}
