import type { Config } from "#platform";
import { openPrivatePostgres, type PrivatePostgres } from "./postgres/private-postgres.ts";

export type OpenDatabase = PrivatePostgres;

/** The server at DATABASE_URL, which somebody else looks after, or else the instance's own. */
export async function openDatabase({ databaseUrl: url, dataDir }: Config): Promise<OpenDatabase> {
  if (!url) return openPrivatePostgres(dataDir);
  return {
    url,
    description: "the PostgreSQL server at DATABASE_URL",
    isDown: () => false,
    revive: async () => url,
    release: async () => {},
  };
}
