import { useNow } from "next-intl";

/** The time now, read again at each interval. `useNow` alone starts from when the page loaded, maybe yesterday. */
export function useClock(intervalMs: number): Date {
  useNow({ updateInterval: intervalMs });
  return new Date();
}
