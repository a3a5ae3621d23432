import { WayfolkError } from "#contracts/errors.ts";
import { bindUseCases, migrate, openPool, type Platform, prismaAdapter, transactionOptions } from "#platform";
import { addStarterContent, type StarterContent } from "./add-starter-content.ts";
import { createAgent, reviseSoul } from "./agents.ts";
import { changedDossiers } from "./dossiers.ts";
import { PrismaClient } from "./generated/client.ts";
import { readHistory } from "./history.ts";
import { setWorldRole } from "./world-roles.ts";
import { createWorld, findWorld, publishRelease } from "./worlds.ts";

export { instanceActor } from "./deps.ts";

const useCases = {
  createWorld,
  publishRelease,
  findWorld,
  readHistory,
  setWorldRole,
  createAgent,
  reviseSoul,
  changedDossiers,
};

/** Opening connects to nothing: Realm is migrated on first use, so that it may be down when the server starts. */
export function openRealm({ config, clock, log }: Platform, starter: StarterContent) {
  const pool = openPool(log, {
    connectionString: config.realmDatabaseUrl ?? config.databaseUrl,
    max: 5,
    connectionTimeoutMillis: 3000,
    query_timeout: 30_000,
  });
  const deps = { clock, db: new PrismaClient({ adapter: prismaAdapter(pool), transactionOptions }) };

  let prepared: Promise<void> | undefined;
  async function prepare(): Promise<void> {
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
      await pool.query("SELECT 1").catch((cause: unknown) => {
        throw new WayfolkError("REALM_UNAVAILABLE", undefined, { cause });
      });
      throw error;
    }
  }

  return {
    ...bindUseCases(deps, useCases, whenReachable),
    async close(): Promise<void> {
      await deps.db.$disconnect();
      await pool.end();
    },
  };
}

export type Realm = ReturnType<typeof openRealm>;
