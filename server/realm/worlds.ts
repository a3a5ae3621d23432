import { v7 as newId } from "uuid";
import { WayfolkError } from "#contracts/errors.ts";
import { type WorldDefinition, type WorldTruth, worldTruthSchema } from "#contracts/world.ts";
import type { Clock } from "#platform";
import type { Actor, Command, RealmDeps, RealmTransaction } from "./deps.ts";
import { recordHistory } from "./history.ts";
import { runCommand } from "./run-command.ts";
import { requireWorldRole } from "./world-roles.ts";

export function createWorld(deps: RealmDeps, command: Command, input: WorldDefinition) {
  const { actor } = command;
  return runCommand(deps, command, { name: "createWorld", input }, async (tx) => {
    const worldId = newId();
    const { count } = await tx.world.createMany({
      data: [{ id: worldId, slug: input.slug, release: 0, createdAt: deps.clock.now() }],
      skipDuplicates: true,
    });
    if (count === 0) throw new WayfolkError("NAME_TAKEN", `(${input.slug})`);
    if (actor.userId) await tx.worldMember.create({ data: { worldId, userId: actor.userId, role: "owner" } });
    return addRelease(tx, deps.clock, actor, worldId, input.truth);
  });
}

export function publishRelease(
  deps: RealmDeps,
  command: Command,
  input: { worldId: string; truth: WorldTruth },
) {
  return runCommand(deps, command, { name: "publishRelease", input }, async (tx) => {
    await requireWorldRole(tx, command.actor, input.worldId, ["owner", "creator"]);
    return addRelease(tx, deps.clock, command.actor, input.worldId, input.truth);
  });
}

async function addRelease(
  tx: RealmTransaction,
  clock: Clock,
  actor: Actor,
  worldId: string,
  truth: WorldDefinition["truth"],
) {
  const { release } = await tx.world.update({ where: { id: worldId }, data: { release: { increment: 1 } } });
  await tx.worldRelease.create({
    data: { worldId, number: release, truth: worldTruthSchema.parse(truth), publishedAt: clock.now() },
  });
  await recordHistory(tx, clock, actor, worldId, { type: "world.published", release });
  return { worldId, release };
}

/** A world as one of its releases has it, by default the one in force. */
export async function findWorld({ db }: { db: RealmTransaction }, slug: string, release?: number) {
  const world = await db.world.findUnique({ where: { slug } });
  const published =
    world &&
    (await db.worldRelease.findFirst({ where: { worldId: world.id, number: release ?? world.release } }));
  return (
    published && { id: published.worldId, release: published.number, truth: published.truth as WorldTruth }
  );
}
