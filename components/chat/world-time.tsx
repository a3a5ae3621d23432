import { useFormatter } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { useClock } from "../ui/use-clock.ts";

export function WorldTime({ world }: { world: AgentView["world"] }) {
  const format = useFormatter();
  const there = useClock(20_000).getTime() + world.utcOffsetMinutes * 60_000;
  return (
    <span suppressHydrationWarning>
      {format.dateTime(there, { weekday: "short", hour: "numeric", minute: "2-digit", timeZone: "UTC" })}
    </span>
  );
}
