/** Time that moves only when a test says so. */
export function manualClock(start = "2027-01-05T22:10:00Z") {
  let now = Date.parse(start);
  const timers = new Set<{ at: number; callback: () => void }>();
  return {
    now: () => new Date(now),
    after(delayMs: number, callback: () => void) {
      const timer = { at: now + delayMs, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(delayMs: number) {
      now += delayMs;
      for (const timer of [...timers].filter(({ at }) => at <= now).sort((a, b) => a.at - b.at)) {
        if (timers.delete(timer)) timer.callback();
      }
    },
    /** How long each pending timer still has to run. */
    waits: () => [...timers].map(({ at }) => at - now),
  };
}
