export const unitMinutes = { minute: 1, hour: 60, day: 24 * 60 } as const;
export type DurationUnit = keyof typeof unitMinutes;
export const durationUnits = ["minute", "hour", "day"] as const satisfies DurationUnit[];

/** Minutes in the largest unit that counts them whole. */
export function inLargestUnit(minutes: number): { count: number; unit: DurationUnit } {
  const unit = durationUnits.findLast((each) => minutes % unitMinutes[each] === 0) ?? "minute";
  return { count: minutes / unitMinutes[unit], unit };
}
