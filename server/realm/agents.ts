import { v7 as newId } from "uuid";
import { WayfolkError } from "#contracts/errors.ts";
import { type AgentDefinition, type Soul, soulSchema } from "#contracts/soul.ts";
import type { Command, RealmDeps } from "./deps.ts";
import { recordHistory } from "./history.ts";
import { runCommand } from "./run-command.ts";
import { requireWorldRole } from "./world-roles.ts";
import { findWorld } from "./worlds.ts";

export function createAgent(deps: RealmDeps, command: Command, input: AgentDefinition) {
  const { actor } = command;
  const { handle, portrait, homeWorldSlug, homePlaceKey: placeKey } = input;
  return runCommand(deps, command, { name: "createAgent", input }, async (tx) => {
    const home = await findWorld({ db: tx }, homeWorldSlug);
    if (!home?.truth.places.some((place) => place.key === placeKey)) {
      throw new WayfolkError("NOT_FOUND", `There is no place "${placeKey}" in the world "${homeWorldSlug}".`);
    }
    await requireWorldRole(tx, actor, home.id, ["owner", "creator"]);
    const agentId = newId();
    const createdAt = deps.clock.now();
    const { count } = await tx.agent.createMany({
      data: [
        {
          id: agentId,
          handle,
          ownerId: actor.userId,
          shared: actor.userId === null,
          portrait,
          soulVersion: 1,
          homeWorldId: home.id,
          createdAt,
        },
      ],
      skipDuplicates: true,
    });
    if (count === 0) throw new WayfolkError("NAME_TAKEN", `(${handle})`);
    await tx.soulVersion.create({
      data: { agentId, version: 1, soul: soulSchema.parse(input.soul), authorId: actor.userId, createdAt },
    });
    await tx.presence.create({ data: { agentId, worldId: home.id, placeKey, since: createdAt } });
    await recordHistory(tx, deps.clock, actor, home.id, { type: "agent.arrived", agentId, placeKey });
    return { agentId };
  });
}

/** Adds a version of the Soul, provided that `baseVersion` is still the newest. */
export function reviseSoul(
  deps: RealmDeps,
  command: Command,
  input: { agentId: string; baseVersion: number; soul: Soul },
) {
  const { actor } = command;
  const { agentId, baseVersion } = input;
  return runCommand(deps, command, { name: "reviseSoul", input }, async (tx) => {
    const agent = await tx.agent.findUnique({ where: { id: agentId } });
    if (!agent) throw new WayfolkError("NOT_FOUND");
    const mayRevise = agent.ownerId ? agent.ownerId === actor.userId : actor.isAdmin;
    if (!mayRevise) throw new WayfolkError("FORBIDDEN");
    const version = baseVersion + 1;
    const { count } = await tx.agent.updateMany({
      where: { id: agentId, soulVersion: baseVersion },
      data: { soulVersion: version },
    });
    if (count === 0) throw new WayfolkError("EDIT_CONFLICT", "soul");
    await tx.soulVersion.create({
      data: {
        agentId,
        version,
        soul: soulSchema.parse(input.soul),
        authorId: actor.userId,
        createdAt: deps.clock.now(),
      },
    });
    return { version };
  });
}
