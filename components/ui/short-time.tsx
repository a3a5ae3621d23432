import { useFormatter } from "next-intl";
import { useClock } from "./use-clock.ts";

/** The time of day for today, and the date for any other day. */
export function ShortTime({ iso }: { iso: string }) {
  const format = useFormatter();
  const now = useClock(600_000);
  const time = new Date(iso);
  const sameAsNow = (part: { dateStyle: "short" } | { year: "numeric" }) =>
    format.dateTime(time, part) === format.dateTime(now, part);
  const year = sameAsNow({ year: "numeric" }) ? undefined : "numeric";
  const short = sameAsNow({ dateStyle: "short" })
    ? format.dateTime(time, { timeStyle: "short" })
    : format.dateTime(time, { year, month: "short", day: "numeric" });
  return (
    // Node and browsers differ in the space before AM and PM.
    <time
      dateTime={iso}
      title={format.dateTime(time, { dateStyle: "full", timeStyle: "short" })}
      className="shrink-0 text-muted text-xs"
      suppressHydrationWarning
    >
      {short}
    </time>
  );
}
