import type { LifePreferences } from "#contracts/life.ts";
import { stretchAround } from "./wall-clock.ts";

/** The end of the quiet hours that an instant falls in, or null outside them. */
export function quietUntil(
  { quietFrom, quietTo }: LifePreferences,
  instant: Date,
  zone: string,
): Date | null {
  return quietFrom === quietTo ? null : (stretchAround(instant, zone, quietFrom, quietTo)?.end ?? null);
}
