import { validate as isId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { inLocale, type Locale } from "#contracts/locale.ts";
import { because } from "#contracts/reasons.ts";
import type { Soul, SoulText } from "#contracts/soul.ts";
import { soulIn } from "#contracts/soul-fields.ts";
import type { WorldText, WorldTruth } from "#contracts/world.ts";
import type { AgentSnapshot, Prisma, Transaction } from "#platform";

/** An agent's Soul and surroundings in one language. */
export interface AgentContext {
  soul: SoulText;
  world: WorldText;
  place: WorldText["places"][number] | undefined;
  utcOffsetMinutes: number;
}

export function contextOf(
  agent: Pick<AgentSnapshot, "soul" | "world" | "placeKey">,
  locale: Locale,
): AgentContext {
  const truth = agent.world as WorldTruth;
  const world = inLocale<WorldText>(truth, locale);
  return {
    soul: soulIn(agent.soul as Soul, locale),
    world,
    place: world.places.find((place) => place.key === agent.placeKey),
    utcOffsetMinutes: truth.timeflow.utcOffsetMinutes,
  };
}

/** The agents in an account's library: their own and the shared ones. An admin sees no more than anyone. */
export function visibleTo({ id }: Pick<Account, "id">): Prisma.AgentSnapshotWhereInput {
  return { retiredAt: null, OR: [{ ownerId: id }, { shared: true }] };
}

/** The library, and the agents that have left it but whose conversations the account still has. */
export function knownTo(account: Account): Prisma.AgentSnapshotWhereInput {
  return { OR: [visibleTo(account), { conversations: { some: { userId: account.id } } }] };
}

export function mayEdit(account: Account, { ownerId }: Pick<AgentSnapshot, "ownerId">): boolean {
  return ownerId ? ownerId === account.id : account.role === "admin";
}

/** Another person's private agent is reported exactly like one that does not exist. */
export async function requireAgent(
  { db }: { db: Transaction },
  account: Account,
  handleOrId: string,
): Promise<AgentSnapshot> {
  const handle = handleOrId.toLowerCase();
  const named = { OR: isId(handle) ? [{ id: handle }, { handle }] : [{ handle }] };
  const agent = await db.agentSnapshot.findFirst({ where: { AND: [named, visibleTo(account)] } });
  if (!agent) throw new WayfolkError("NOT_FOUND", because("noAgent", { name: handleOrId }));
  return agent;
}

export async function requireEditable(deps: { db: Transaction }, account: Account, agentId: string) {
  const agent = await requireAgent(deps, account, agentId);
  if (!mayEdit(account, agent)) throw new WayfolkError("FORBIDDEN");
  return agent;
}
