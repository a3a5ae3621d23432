export const minuteMs = 60_000;
export const dayMs = 24 * 60 * minuteMs;

/** What a calendar and a clock show at an instant, as in 2027-03-02 and 08:00. */
export function wallClockOf(instant: Date, timeZone: string | undefined): { date: string; time: string } {
  // Swedish writes dates and times as ISO 8601 does.
  const shown = instant.toLocaleString("sv-SE", { timeZone });
  return { date: shown.slice(0, 10), time: shown.slice(11, 16) };
}

export const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / dayMs;
