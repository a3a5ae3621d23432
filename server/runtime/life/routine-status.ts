import type { AgentContext } from "../agents/agents.ts";
import { stretchAround, weekdayOf, zoneOfOffset } from "./wall-clock.ts";

/** What an agent's routine has it doing now. With no user's zone, it runs on the world's clock. */
export function routineStatus({ soul, utcOffsetMinutes }: AgentContext, now: Date, userZone: string | null) {
  const { clock, entries = [] } = soul.routine ?? {};
  const zone = (clock === "user" && userZone) || zoneOfOffset(utcOffsetMinutes);
  const [current] = entries
    .flatMap(({ days, from, to, activity }) => {
      const stretch = stretchAround(now, zone, from, to);
      return stretch && days.includes(weekdayOf(stretch.date)) ? { ...stretch, activity, to } : [];
    })
    .sort((a, b) => b.start.getTime() - a.start.getTime());
  return current ?? null;
}
