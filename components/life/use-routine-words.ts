import { useFormatter, useTranslations } from "next-intl";
import { minutesOf, type Routine } from "#contracts/routine.ts";

/** A routine's days, times and clock in the reader's language. */
export function useRoutineWords() {
  const t = useTranslations("routine");
  const format = useFormatter();
  // 1 January 2024 was a Monday.
  const day = (weekday: number, style: "short" | "long") =>
    format.dateTime(Date.UTC(2024, 0, weekday), { weekday: style, timeZone: "UTC" });
  const time = (of: string) =>
    format.dateTime(minutesOf(of) * 60_000, { timeStyle: "short", timeZone: "UTC" });

  function days(named: number[]): string {
    const together = { "1234567": t("everyDay"), "12345": t("weekdays"), "67": t("weekends") }[
      named.join("")
    ];
    return (
      together ??
      format.list(
        named.map((each) => day(each, "short")),
        { style: "narrow" },
      )
    );
  }

  /** A line for its clock, and one for each stretch. */
  const lines = ({ clock, entries }: Routine) =>
    entries.length === 0
      ? [t("none")]
      : [
          t(`clocks.${clock}`),
          ...entries.map((entry) =>
            t("line", { ...entry, days: days(entry.days), from: time(entry.from), to: time(entry.to) }),
          ),
        ];

  return { day, time, lines };
}
