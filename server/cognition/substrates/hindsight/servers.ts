import { type Failure, toFailure, WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { type HindsightPhase, type Platform, Prisma } from "#platform";
import type { Endpoint } from "./client.ts";

export interface Server {
  id: string;
  supervised: boolean;
  url: string | null;
  sealedKey: string | null;
  phase: HindsightPhase;
  failure: Failure | null;
  failedAt: Date | null;
  chosen: boolean;
}

/** One statement reads the servers with the choice, so one that was just chosen is never taken for a leftover. */
export async function readServers({ pool }: Platform): Promise<Server[]> {
  const { rows } = await pool.query<Server>({
    name: "hindsight-servers",
    text: `
      SELECT s.*, EXISTS (SELECT FROM memory_settings WHERE engine->>'hindsight' = s.id) AS chosen
      FROM hindsight_servers s ORDER BY s.id`,
  });
  return rows;
}

export function endpointOf({ secrets }: Platform, { url, sealedKey }: Server): Endpoint {
  if (!url) throw new WayfolkError("HINDSIGHT_UNREACHABLE");
  try {
    return { url, key: sealedKey ? secrets.unseal(sealedKey) : undefined };
  } catch {
    throw new WayfolkError("HINDSIGHT_KEY_REJECTED", because("otherSecret"));
  }
}

export const noFailure = { failure: Prisma.DbNull, failedAt: null };

export async function updateServer(
  { db }: Platform,
  id: string,
  data: Prisma.HindsightServerUpdateManyMutationInput,
): Promise<void> {
  await db.hindsightServer.updateMany({ where: { id }, data });
}

/** Takes the server out of service in every process, until the worker finds it well again. */
export async function noteFailure(
  platform: Platform,
  server: Pick<Server, "id" | "failure">,
  error: unknown,
): Promise<void> {
  const failure = toFailure(error);
  if (failure.code !== server.failure?.code) platform.log.warn({ err: error }, "Hindsight failed");
  await updateServer(platform, server.id, { failure: { ...failure }, failedAt: platform.clock.now() });
}
