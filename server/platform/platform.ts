import { randomUUID } from "node:crypto";
import type pg from "pg";
import { type Blobs, openBlobs } from "./blobs.ts";
import type { Clock } from "./clock.ts";
import type { InstanceConfig } from "./config.ts";
import { type Database, openDatabase } from "./database/client.ts";
import { openPool } from "./database/pool.ts";
import { EventBell } from "./events/event-bell.ts";
import { createLogger, type Logger } from "./log.ts";
import { openSecrets, type Secrets } from "./secrets.ts";

export interface Platform {
  config: InstanceConfig;
  clock: Clock;
  log: Logger;
  secrets: Secrets;
  pool: pg.Pool;
  db: Database;
  bell: EventBell;
  blobs: Blobs;
  /** Names this process's connections, so that others can see in Postgres whether it is alive. */
  processName: string;
  close(): Promise<void>;
}

export function openPlatform(config: InstanceConfig, clock: Clock): Platform {
  const log = createLogger(config.logLevel);
  const processName = `wayfolk-${randomUUID()}`;
  const connection = { connectionString: config.databaseUrl, application_name: processName };
  const pool = openPool(log, { ...connection, min: 1, max: 10 });
  const db = openDatabase(pool);
  const bell = new EventBell(connection, pool, log);
  return {
    config,
    clock,
    log,
    secrets: openSecrets(config),
    pool,
    db,
    bell,
    blobs: openBlobs(config.dataDir),
    processName,
    async close() {
      await bell.close();
      await db.$disconnect();
      await pool.end();
    },
  };
}
