import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

export async function runSql(databaseUrl: string, sql: string, values?: unknown[]) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new, empty database in this run's cluster. */
export async function createDatabase() {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await runSql(inject("postgresUrl"), `CREATE DATABASE ${name}`);
  return new URL(`/${name}`, inject("postgresUrl")).href;
}
