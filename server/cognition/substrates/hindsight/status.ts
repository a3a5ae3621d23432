import type { EngineStatus, HindsightHealth } from "#contracts/memory-engine.ts";
import type { Platform } from "#platform";
import { bankPrefixOf } from "./banks.ts";
import { pageSize } from "./follow-circles.ts";
import { readServers, type Server } from "./servers.ts";

export type HindsightStatus = Pick<EngineStatus, "substrate" | "hindsight" | "leftovers">;

export async function readStatus(platform: Platform): Promise<HindsightStatus> {
  const servers = await readServers(platform);
  const chosen = servers.find((server) => server.chosen);
  return {
    substrate: substrateOf(chosen),
    hindsight: chosen ? await healthOf(platform, chosen) : null,
    leftovers: servers
      .filter((server) => server !== chosen)
      .map(({ id, supervised, url, failure }) => ({
        id,
        url: supervised ? null : url,
        bankPrefix: bankPrefixOf(id),
        failure,
      })),
  };
}

function substrateOf(chosen: Server | undefined): EngineStatus["substrate"] {
  if (!chosen) return { kind: "builtIn" };
  if (chosen.supervised) return { kind: "supervised" };
  return { kind: "remote", url: chosen.url ?? "", hasKey: chosen.sealedKey !== null };
}

async function healthOf({ pool }: Platform, { id, phase, failure }: Server): Promise<HindsightHealth> {
  if (failure) return { state: "failed", failure };
  if (phase !== "running") return { state: phase };
  const { rows } = await pool.query<{ done: number; total: number }>(
    `SELECT coalesce(sum(b.cursor), 0)::float8 AS done, coalesce(sum(c.head), 0)::float8 AS total
     FROM memory_circles c
     LEFT JOIN hindsight_banks b ON (b."serverId", b."circleId", b.generation) = ($1, c.id, c.generation)`,
    [id],
  );
  const { done = 0, total = 0 } = rows[0] ?? {};
  // While people chat, a few changes always wait for the worker's next look.
  return total - done > pageSize ? { state: "copying", done, total } : { state: "ready" };
}
