import type { WorldEvent } from "#contracts/world.ts";
import type { Clock } from "#platform";
import type { Actor, RealmDeps, RealmTransaction } from "./deps.ts";

export async function recordHistory(
  tx: RealmTransaction,
  clock: Clock,
  actor: Actor,
  worldId: string,
  event: WorldEvent,
): Promise<void> {
  await tx.worldEvent.create({ data: { worldId, actorId: actor.userId, event, at: clock.now() } });
}

/** The newest events first, a page at a time. */
export async function readHistory({ db }: RealmDeps, worldId: string, beforeId?: number) {
  const rows = await db.worldEvent.findMany({
    where: { worldId, id: { lt: beforeId } },
    orderBy: { id: "desc" },
    take: 100,
  });
  return rows.map(({ id, at, event }) => ({
    id: Number(id),
    at: at.toISOString(),
    ...(event as WorldEvent),
  }));
}
