import { WayfolkError } from "#contracts/errors.ts";
import type { WorldRole } from "#contracts/world.ts";
import type { Actor, Command, RealmDeps, RealmTransaction } from "./deps.ts";
import { recordHistory } from "./history.ts";
import { runCommand } from "./run-command.ts";

export async function requireWorldRole(
  tx: RealmTransaction,
  actor: Actor,
  worldId: string,
  allowed: WorldRole[],
): Promise<void> {
  if (!(await tx.world.findUnique({ where: { id: worldId } }))) throw new WayfolkError("NOT_FOUND");
  if (actor.isAdmin) return;
  const { userId } = actor;
  const member =
    userId && (await tx.worldMember.findFirst({ where: { worldId, userId, role: { in: allowed } } }));
  if (!member) throw new WayfolkError("FORBIDDEN");
}

export async function moderatedWorlds({ db }: RealmDeps, userId: string): Promise<string[]> {
  const roles = await db.worldMember.findMany({ where: { userId, role: { in: ["owner", "moderator"] } } });
  return roles.map(({ worldId }) => worldId);
}

/** A null role removes the user from the world. */
export function setWorldRole(
  deps: RealmDeps,
  command: Command,
  input: { worldId: string; userId: string; role: WorldRole | null },
) {
  const { worldId, userId, role } = input;
  return runCommand(deps, command, { name: "setWorldRole", input }, async (tx) => {
    await requireWorldRole(tx, command.actor, worldId, ["owner"]);
    if (role) {
      await tx.worldMember.upsert({
        where: { worldId_userId: { worldId, userId } },
        create: { worldId, userId, role },
        update: { role },
      });
    } else await tx.worldMember.deleteMany({ where: { worldId, userId } });
    await recordHistory(tx, deps.clock, command.actor, worldId, { type: "role.changed", userId, role });
    return { role };
  });
}
