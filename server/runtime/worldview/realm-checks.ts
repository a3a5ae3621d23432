// A belief is free text. Code can hold it against Realm only where it says where an agent is, or names a place.
import type { Account } from "#contracts/account.ts";
import { type Locale, locales } from "#contracts/locale.ts";
import type { RealmCheck } from "#contracts/memory.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import type { AgentSnapshot, Transaction } from "#platform";
import { contextOf, visibleTo } from "../agents/agents.ts";
import { fold } from "../agents/snapshot-row.ts";
import { storedViewOf } from "../memory/setting.ts";

const bare = (name: string) => fold(name).replace(/^the /, "").trim();

export async function whereaboutsCheck(
  tx: Transaction,
  account: Account,
  { who, where }: { who: string; where: string },
): Promise<RealmCheck | undefined> {
  if (!who || !where) return undefined;
  const agents = await tx.agentSnapshot.findMany({
    where: { ...visibleTo(account), worldSlug: { not: hubWorldSlug }, searchText: { contains: fold(who) } },
    select: { id: true, views: true },
    take: 50,
  });
  const named = agents.filter((agent) =>
    locales.some((locale) => fold(storedViewOf(agent, locale).name) === fold(who)),
  );
  const [agent, namesake] = named;
  return agent && !namesake ? { type: "whereabouts", agentId: agent.id, where, stamp: "" } : undefined;
}

/** For a belief that names a place in the believer's own world. */
export async function placeCheck(
  tx: Transaction,
  agentId: string,
  text: string,
): Promise<RealmCheck | undefined> {
  const agent = await tx.agentSnapshot.findUniqueOrThrow({ where: { id: agentId } });
  const place = locales
    .flatMap((locale) => contextOf(agent, locale).world.places)
    .find(({ name }) => fold(text).includes(bare(name)));
  const { worldId, stamp } = agent;
  return place && { type: "place", agentId, stamp, worldId, placeKey: place.key, name: place.name };
}

const wordings = {
  en: {
    whereabouts: (agent: string, place: string, world: string) => `${agent} is at ${place}, in ${world}.`,
    place: (place: string, world: string) => `${place} is no longer a place in ${world}.`,
  },
  "zh-CN": {
    whereabouts: (agent: string, place: string, world: string) => `${agent}在${world}的${place}。`,
    place: (place: string, world: string) => `${world}已经没有${place}这个地方了。`,
  },
} satisfies Record<Locale, object>;

/** What Realm says instead, if it disagrees, and what can be checked of that in turn. */
export function correctionOf(check: RealmCheck, agent: AgentSnapshot, locale: Locale) {
  const { soul, world, place } = contextOf(agent, locale);
  if (check.type === "place") {
    const stands = agent.worldId !== check.worldId || world.places.some(({ key }) => key === check.placeKey);
    return stands ? null : { text: wordings[locale].place(check.name, world.name), check: undefined };
  }
  const where = bare(check.where);
  const agrees = locales.some((each) => {
    const truth = contextOf(agent, each);
    const isNamed = ({ name }: { name: string }) => where.includes(bare(name)) || bare(name).includes(where);
    const places = truth.world.places.filter(isNamed);
    return isNamed(truth.world) && places.length === 0
      ? true
      : places.some(({ key }) => key === agent.placeKey);
  });
  if (agrees) return null;
  const here = place?.name ?? world.name;
  return {
    text: wordings[locale].whereabouts(soul.name, here, world.name),
    check: { ...check, where: here, stamp: agent.stamp },
  };
}
