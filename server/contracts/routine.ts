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
  /** Where two overlap, the one that began later holds. */
  entries: RoutineEntry[];
}

export const mostRoutineEntries = 24;
export const activityCharacters = 120;
