import { minutesOf, noRoutine, stretchesOn } from "#contracts/routine.ts";
import type { AgentContext } from "../agents/agents.ts";
import { addDays, stretchOn, wallClockAt, weekdayOf, zoneOfOffset } from "./wall-clock.ts";

/** No clock changes by more. */
const slackMinutes = 120;

/** What an agent's routine has it doing now. With no user's zone, it runs on the world's clock. */
export function routineStatus({ soul, utcOffsetMinutes }: AgentContext, now: Date, userZone: string | null) {
  const { routine = noRoutine } = soul;
  if (routine.entries.length === 0) return null;
  const zone = (routine.clock === "user" && userZone) || zoneOfOffset(utcOffsetMinutes);
  const { date, time } = wallClockAt(now, zone);
  const minute = minutesOf(time);
  const [current] = stretchesOn(routine, weekdayOf(date))
    // Every turn asks, and arithmetic in a zone is slow, so only the stretches close by are given their instants.
    .filter(({ start, end }) => start - slackMinutes <= minute && minute < end + slackMinutes)
    .map(({ start, from, to, activity }) => ({
      ...stretchOn(start < 0 ? addDays(date, -1) : date, zone, from, to),
      activity,
      to,
    }))
    .filter(({ start, end }) => start <= now && now < end)
    .reverse()
    .sort((a, b) => b.start.getTime() - a.start.getTime() || a.end.getTime() - b.end.getTime());
  return current ?? null;
}
