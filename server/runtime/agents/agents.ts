import type { AgentView } from "#contracts/agent-view.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { inLocale, type Locale } from "#contracts/locale.ts";
import type { Soul, SoulText } from "#contracts/soul.ts";
import type { WorldText, WorldTruth } from "#contracts/world.ts";
import type { AgentSnapshot } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

/** An agent's Soul and surroundings in one language. */
export interface AgentContext {
  soul: SoulText;
  world: WorldText;
  place: WorldText["places"][number] | undefined;
  utcOffsetMinutes: number;
}

export function contextOf(agent: AgentSnapshot, locale: Locale): AgentContext {
  const truth = agent.world as WorldTruth;
  const world = inLocale<WorldText>(truth, locale);
  return {
    soul: inLocale<SoulText>(agent.soul as Soul, locale),
    world,
    place: world.places.find((place) => place.key === agent.placeKey),
    utcOffsetMinutes: truth.timeflow.utcOffsetMinutes,
  };
}

export async function requireAgent({ db }: RuntimeDeps, handle: string): Promise<AgentSnapshot> {
  const agent = await db.agentSnapshot.findUnique({ where: { handle: handle.toLowerCase() } });
  if (!agent) throw new WayfolkError("NOT_FOUND", `There is no agent "${handle}".`);
  return agent;
}

export async function listAgents({ db }: RuntimeDeps, locale: Locale): Promise<AgentView[]> {
  const agents = await db.agentSnapshot.findMany({ orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  return agents.map((agent) => {
    const { soul, world, place, utcOffsetMinutes } = contextOf(agent, locale);
    const { cover, accentHue } = agent.world as WorldTruth;
    return {
      id: agent.id,
      handle: agent.handle,
      name: soul.name,
      tagline: soul.tagline,
      portrait: agent.portrait,
      conversationStarters: soul.conversationStarters,
      world: { name: world.name, tagline: world.tagline, cover, accentHue, utcOffsetMinutes },
      place: place ? { name: place.name, description: place.description } : null,
      createdAt: agent.createdAt.toISOString(),
    };
  });
}
