import type { LifePreferences } from "#contracts/life.ts";
import { addDays, instantOf, stretchAround, wallClockAt } from "./wall-clock.ts";

/** The end of the quiet hours that an instant falls in, or null outside them. */
export function quietUntil(
  { quietFrom, quietTo }: LifePreferences,
  instant: Date,
  zone: string,
): Date | null {
  return quietFrom === quietTo ? null : (stretchAround(instant, zone, quietFrom, quietTo)?.end ?? null);
}

/** When quiet hours next begin, or null if there are none. */
export function quietNext({ quietFrom, quietTo }: LifePreferences, instant: Date, zone: string): Date | null {
  const { date, time } = wallClockAt(instant, zone);
  return quietFrom === quietTo
    ? null
    : instantOf(time < quietFrom ? date : addDays(date, 1), quietFrom, zone);
}
