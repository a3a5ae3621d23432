import { v7 as newId } from "uuid";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { type AgentDefinition, soulSchema } from "#contracts/soul.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import type { Actor, Command, RealmDeps, RealmTransaction } from "./deps.ts";
import type { Prisma } from "./generated/client.ts";
import { recordHistory } from "./history.ts";
import { runCommand } from "./run-command.ts";
import { requireWorldRole } from "./world-roles.ts";
import { findWorld } from "./worlds.ts";

export function createAgent(deps: RealmDeps, command: Command, input: AgentDefinition) {
  const { actor } = command;
  const { id: agentId = newId(), handle, spareHandles = [], portrait, homeWorldSlug, homePlaceKey } = input;
  return runCommand(deps, command, { name: "createAgent", input }, async (tx) => {
    const home = await findWorld({ db: tx }, homeWorldSlug);
    const placeKey = home?.truth.places.find(({ key }) => key === (homePlaceKey ?? key))?.key;
    if (!home || !placeKey) {
      throw new WayfolkError("NOT_FOUND", `There is no such place in the world "${homeWorldSlug}".`);
    }
    // Anyone's agent may live in the hub.
    if (homeWorldSlug !== hubWorldSlug) await requireWorldRole(tx, actor, home.id, ["owner", "creator"]);
    const createdAt = deps.clock.now();
    await insertUnderFreeHandle(tx, [handle, ...spareHandles], {
      id: agentId,
      ownerId: actor.userId,
      shared: actor.userId === null,
      portrait,
      soulVersion: 1,
      homeWorldId: home.id,
      createdAt,
    });
    await tx.soulVersion.create({
      data: { agentId, version: 1, soul: soulSchema.parse(input.soul), authorId: actor.userId, createdAt },
    });
    await tx.presence.create({ data: { agentId, worldId: home.id, placeKey, since: createdAt } });
    await recordHistory(tx, deps.clock, actor, home.id, { type: "agent.arrived", agentId, placeKey });
    return { agentId };
  });
}

async function insertUnderFreeHandle(
  tx: RealmTransaction,
  handles: string[],
  agent: Omit<Prisma.AgentCreateManyInput, "handle">,
): Promise<void> {
  for (const handle of handles) {
    const { count } = await tx.agent.createMany({ data: [{ ...agent, handle }], skipDuplicates: true });
    if (count === 1) return;
  }
  throw new WayfolkError("NAME_TAKEN", `(${handles[0]})`);
}

/** Changes what is not the Soul. */
export function changeAgent(
  deps: RealmDeps,
  command: Command,
  input: { agentId: string; shared?: boolean; retired?: boolean; portrait?: string },
) {
  const { agentId, shared, retired, portrait } = input;
  return runCommand(deps, command, { name: "changeAgent", input }, async (tx) => {
    const { ownerId } = await requireAuthorship(tx, command.actor, agentId);
    if (!ownerId && shared === false) {
      throw new WayfolkError("BAD_INPUT", because("alwaysShared"));
    }
    const retirement = retired === undefined ? {} : { retiredAt: retired ? deps.clock.now() : null };
    const { revision } = await tx.agent.update({
      where: { id: agentId },
      data: { shared, portrait, ...retirement, revision: { increment: 1 } },
    });
    return { revision };
  });
}

/** An agent is changed by its owner alone, and one of the instance's own by any admin. */
export async function requireAuthorship(tx: RealmTransaction, actor: Actor, agentId: string) {
  const agent = await tx.agent.findUnique({ where: { id: agentId } });
  if (!agent) throw new WayfolkError("NOT_FOUND");
  if (!(agent.ownerId ? agent.ownerId === actor.userId : actor.isAdmin)) throw new WayfolkError("FORBIDDEN");
  return agent;
}
