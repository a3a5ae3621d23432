import type { Account } from "#contracts/account.ts";
import type { Locale } from "#contracts/locale.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireRemembering } from "../memory/access.ts";
import { type Meeting, storedViewOf } from "../memory/setting.ts";

const mostNeighbours = 8;

/** Who else is in an agent's world, of the agents that this user can see. */
export async function readNeighbours(
  { db }: RuntimeDeps,
  account: Account,
  agent: Meeting["agent"],
  locale: Locale,
) {
  if (agent.worldSlug === hubWorldSlug) return [];
  const others = await db.agentSnapshot.findMany({
    where: { worldId: agent.worldId, id: { not: agent.id }, ...visibleTo(account) },
    select: { views: true },
    orderBy: { createdAt: "asc" },
    take: mostNeighbours,
  });
  return others.map((other) => {
    const { name, place } = storedViewOf(other, locale);
    return { name, placeName: place?.name ?? null };
  });
}

/** The part of a Worldview that is read from Realm. Null for an agent in no world. */
export async function readWorldview(deps: RuntimeDeps, account: Account, agentId: string, locale: Locale) {
  const agent = await requireRemembering(deps.db, account, agentId);
  if (agent.worldSlug === hubWorldSlug) return null;
  const { world, place } = storedViewOf(agent, locale);
  const neighbours = await readNeighbours(deps, account, agent, locale);
  return { worldName: world.name, placeName: place?.name ?? null, neighbours };
}
