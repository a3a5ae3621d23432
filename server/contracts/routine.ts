/** One stretch of an agent's day. It runs past midnight when `to` is not after `from`. */
export interface RoutineEntry {
  /** The ISO weekdays on which it begins. */
  days: number[];
  from: string;
  to: string;
  /** As in "at the shop". */
  activity: string;
}

export interface Routine {
  /** Whose wall clock the times are on. */
  clock: "user" | "world";
  /** Where two overlap, the one that began later holds, and of two that began together the shorter. */
  entries: RoutineEntry[];
}

export const mostRoutineEntries = 24;
export const activityCharacters = 120;

export const noRoutine: Routine = { clock: "user", entries: [] };

export const dayMinutes = 24 * 60;

export const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/**
 * What a weekday holds, in minutes from its midnight, with what runs into it from the night before. Each stretch
 * holds over those before it.
 */
export function stretchesOn({ entries }: Routine, weekday: number) {
  const beginning = (day: number, midnight: number) =>
    entries
      .filter(({ days }) => days.includes(day))
      .map((entry) => ({
        ...entry,
        start: midnight + minutesOf(entry.from),
        end: midnight + minutesOf(entry.to) + (entry.to <= entry.from ? dayMinutes : 0),
      }));
  return [...beginning(weekday - 1 || 7, -dayMinutes), ...beginning(weekday, 0)]
    .filter(({ end }) => end > 0)
    .sort((a, b) => a.start - b.start || b.end - a.end);
}
