import clsx from "clsx";
import type { AgentView } from "#contracts/agent-view.ts";
import type { Presentation } from "#contracts/presentation.ts";

interface PortraitProps {
  agent: Pick<AgentView, "portrait">;
  emotion?: Presentation["emotion"];
  className: string;
}

/** Decorative: the agent's name and mood always stand beside it as text. */
export function Portrait({ agent, emotion, className }: PortraitProps) {
  const src = emotion && emotion !== "neutral" ? `${agent.portrait}#${emotion}` : agent.portrait;
  return <img src={src} alt="" className={clsx("shrink-0 rounded-full object-cover", className)} />;
}
