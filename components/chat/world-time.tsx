import { useFormatter, useNow } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";

export function WorldTime({ world }: { world: AgentView["world"] }) {
  const format = useFormatter();
  const there = useNow({ updateInterval: 20_000 }).getTime() + world.utcOffsetMinutes * 60_000;
  return (
    <span suppressHydrationWarning>
      {format.dateTime(there, { weekday: "short", hour: "numeric", minute: "2-digit", timeZone: "UTC" })}
    </span>
  );
}
