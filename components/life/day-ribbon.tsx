// biome-ignore-all lint/suspicious/noArrayIndexKey: a stretch has no id, and holds no state
import clsx from "clsx";
import { useFormatter } from "next-intl";
import { dayMinutes } from "#contracts/routine.ts";

interface Stretch {
  start: number;
  end: number;
}

const shareOf = (minute: number) => `${(Math.min(Math.max(minute, 0), dayMinutes) / dayMinutes) * 100}%`;

/** A day from midnight to midnight. It only pictures the list beside it. */
export function DayRibbon({
  stretches,
  current,
  minute,
}: {
  stretches: Stretch[];
  current: Stretch | undefined;
  minute: number | undefined;
}) {
  const format = useFormatter();
  return (
    <div aria-hidden className="space-y-1.5 px-1">
      <div className="relative h-4 rounded-full bg-shelf">
        {stretches.map((stretch, at) => (
          <span
            key={at}
            className={clsx(
              "absolute inset-y-0 rounded-full ring-2 ring-card",
              stretch === current
                ? "bg-accent"
                : "bg-[color-mix(in_oklab,var(--color-accent)_28%,var(--color-card))]",
            )}
            style={{ left: shareOf(stretch.start), right: shareOf(dayMinutes - stretch.end) }}
          />
        ))}
        {minute !== undefined && (
          <span
            className="absolute -inset-y-1 w-0.5 -translate-x-1/2 rounded-full bg-ink ring-2 ring-card"
            style={{ left: shareOf(minute) }}
          />
        )}
      </div>
      <div className="grid grid-cols-3 px-[12.5%] text-center text-muted text-xs">
        {[6, 12, 18].map((hour) => (
          <span key={hour}>{format.dateTime(hour * 3_600_000, { hour: "numeric", timeZone: "UTC" })}</span>
        ))}
      </div>
    </div>
  );
}
