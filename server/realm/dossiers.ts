import type { Soul } from "#contracts/soul.ts";
import type { WorldTruth } from "#contracts/world.ts";
import type { RealmDeps } from "./deps.ts";
import { Prisma } from "./generated/client.ts";

/** An agent with its Soul, and the world and place where it is. */
export interface AgentDossier {
  id: string;
  handle: string;
  stamp: string;
  ownerId: string | null;
  shared: boolean;
  retiredAt: Date | null;
  portrait: string;
  soulVersion: number;
  soul: Soul;
  worldId: string;
  worldSlug: string;
  release: number;
  world: WorldTruth;
  placeKey: string;
  createdAt: Date;
}

/** The dossiers that have changed, given the stamps of those that the reader already holds: of all, or of one agent. */
export function changedDossiers(
  { db }: RealmDeps,
  knownStamps: string[],
  agentId?: string,
): Promise<AgentDossier[]> {
  const only = agentId ? Prisma.sql`AND a.id = ${agentId}::uuid` : Prisma.empty;
  return db.$queryRaw`
    SELECT a.id, a.handle, stamp, a."ownerId", a.shared, a."retiredAt", a.portrait, a."soulVersion", s.soul,
      p."worldId", w.slug AS "worldSlug", w.release, r.truth AS world, p."placeKey", a."createdAt"
    FROM realm.agents a
    JOIN realm.soul_versions s ON s."agentId" = a.id AND s.version = a."soulVersion"
    JOIN realm.presence p ON p."agentId" = a.id
    JOIN realm.worlds w ON w.id = p."worldId"
    JOIN realm.world_releases r ON r."worldId" = w.id AND r.number = w.release
    CROSS JOIN md5(ROW(a.*, w.id, w.release, p."placeKey")::text) AS stamp
    WHERE stamp NOT IN (SELECT unnest(${knownStamps}::text[])) ${only}`;
}
