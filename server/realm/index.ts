import { WayfolkError } from "#contracts/errors.ts";
import { bindUseCases, migrate, openPool, type Platform, prismaAdapter, transactionOptions } from "#platform";
import { addStarterContent, type StarterContent } from "./add-starter-content.ts";
import { changeAgent, createAgent } from "./agents.ts";
import { changedDossiers } from "./dossiers.ts";
import { PrismaClient } from "./generated/client.ts";
import { readHistory } from "./history.ts";
import { invalidatedSince, readReplica, storeReplicas } from "./memory-replicas.ts";
import { growSoul, listSoulVersions, readSoul, reviseSoul } from "./souls.ts";
import { moderatedWorlds, setWorldRole } from "./world-roles.ts";
import { createWorld, findWorld, publishRelease } from "./worlds.ts";

export { type Command, instanceActor } from "./deps.ts";
export type { AgentDossier } from "./dossiers.ts";
export type { Replica, ReplicaOutcome } from "./memory-replicas.ts";

const probeMs = 4000;

const useCases = {
  createWorld,
  publishRelease,
  findWorld,
  readHistory,
  setWorldRole,
  createAgent,
  changeAgent,
  reviseSoul,
  growSoul,
  readSoul,
  listSoulVersions,
  changedDossiers,
  storeReplicas,
  readReplica,
  invalidatedSince,
  moderatedWorlds,
};

/** Opening connects to nothing: Realm is migrated on first use, so that it may be down when the server starts. */
export function openRealm({ config, clock, log }: Platform, starter: StarterContent) {
  const connectionString = config.realmDatabaseUrl ?? config.databaseUrl;
  const pool = openPool(log, { connectionString, max: 5, query_timeout: 30_000 });
  // Apart, so that a busy pool is not taken for an outage, and an outage is known quickly.
  const probes = openPool(log, {
    connectionString,
    maxUses: 1,
    connectionTimeoutMillis: probeMs,
    query_timeout: probeMs,
  });
  const deps = { clock, db: new PrismaClient({ adapter: prismaAdapter(pool), transactionOptions }) };

  async function requireReachable(): Promise<void> {
    await probes.query("SELECT 1").catch((cause: unknown) => {
      prepared = undefined;
      throw new WayfolkError("REALM_UNAVAILABLE", undefined, { cause });
    });
  }

  let prepared: Promise<void> | undefined;
  async function prepare(): Promise<void> {
    await requireReachable();
    await migrate(pool, "realm");
    await addStarterContent(deps, starter);
  }

  async function whenReachable<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      prepared ??= prepare();
      await prepared;
      return await work();
    } catch (error) {
      if (error instanceof WayfolkError) throw error;
      prepared = undefined;
      // Drivers report an outage in many ways, so ask the database rather than read the error.
      await requireReachable();
      throw error;
    }
  }

  return {
    ...bindUseCases(deps, useCases, whenReachable),
    async close(): Promise<void> {
      await deps.db.$disconnect();
      await Promise.all([pool.end(), probes.end()]);
    },
  };
}

export type Realm = ReturnType<typeof openRealm>;
