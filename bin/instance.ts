import { existsSync } from "node:fs";
import path from "node:path";
import type { Wayfolk } from "#compose";
import { WayfolkError } from "#contracts/errors.ts";
import { deferStop, unlessStopped } from "./bootstrap/stop-signal.mjs";

/** Works on the instance in WAYFOLK_DATA, whether or not it is running. */
export async function withInstance<T>(
  work: (wayfolk: Wayfolk) => Promise<T>,
  { create = false } = {},
): Promise<T> {
  // Loaded here so that `--help` does not pay for the server.
  const { loadConfig } = await import("#platform");
  const { ensureDataFolder } = await import("./ensure-data-folder.ts");
  const { checkDatabase } = await import("./check-services.ts");
  const { openDatabase } = await import("./open-database.ts");
  const { withPreparedInstance } = await import("./with-prepared-instance.ts");

  const config = loadConfig(process.env);
  if (!create && !config.databaseUrl && !existsSync(path.join(config.dataDir, "postgres"))) {
    throw new WayfolkError(
      "BAD_CONFIG",
      `There is no instance in ${config.dataDir}. Set WAYFOLK_DATA to its folder.`,
    );
  }
  ensureDataFolder(config.dataDir);
  if (config.databaseUrl) await checkDatabase(config.databaseUrl);
  return deferStop(async () => {
    const database = await openDatabase(config);
    try {
      return await unlessStopped(withPreparedInstance({ ...config, databaseUrl: database.url }, work));
    } finally {
      await database.release();
    }
  });
}
