import { PrismaPg } from "@prisma/adapter-pg";
import { LRUCache } from "lru-cache";
import pg from "pg";
import { sha256 } from "../hash.ts";
import type { Logger } from "../log.ts";

export function openPool(log: Logger, config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({
    // Work that shares a transaction asks before the last answer has come.
    pipeline: true,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: 10_000,
    // Prisma's adapter reads and writes times without their offset. Compiling a query costs more than any here takes.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'; SET jit = off"),
    ...config,
  });
  // A broken connection fails its query and is replaced, but an unheard error event would end the process.
  const note = (error: Error) => log.debug({ err: error }, "a database connection broke");
  pool.on("error", note).on("connect", (client) => client.on("error", note));
  return pool;
}

const statementNames = new LRUCache<string, string>({
  max: 2000,
  memoMethod: (sql) => sha256(sql).slice(0, 32),
});

export function prismaAdapter(pool: pg.Pool): PrismaPg {
  return new PrismaPg(pool, { statementNameGenerator: ({ sql }) => statementNames.memo(sql) });
}
