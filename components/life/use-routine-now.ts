import type { Routine } from "#contracts/routine.ts";
import { useSession } from "../shell/session.ts";
import { useClock } from "../ui/use-clock.ts";

const dayNames = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** The ISO weekday and the time of day on the clock that a routine follows. */
export function useRoutineNow(clock: Routine["clock"], worldOffsetMinutes: number) {
  const nowMs = useClock(20_000).getTime();
  const { timeZone } = useSession().account;
  const userZone = clock === "user" && timeZone;
  const shown = new Intl.DateTimeFormat("en-GB", {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZone: userZone || "UTC",
  }).format(userZone ? nowMs : nowMs + worldOffsetMinutes * 60_000);
  return { weekday: dayNames.indexOf(shown.slice(0, 3)) + 1, time: shown.slice(-5) };
}
