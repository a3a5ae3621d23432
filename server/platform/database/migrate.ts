import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import type pg from "pg";
import { WayfolkError } from "#contracts/errors.ts";

export type SchemaName = "app" | "realm";

export function schemaFolder(schema: SchemaName): string {
  return path.join(import.meta.dirname, "../../../prisma", schema);
}

/** Applies a schema's pending SQL files, all or none, and returns their names. */
export async function migrate(pool: pg.Pool, schema: SchemaName): Promise<string[]> {
  const folder = path.join(schemaFolder(schema), "migrations");
  const known = (await readdir(folder)).filter((name) => name.endsWith(".sql")).sort();
  const client = await pool.connect();
  try {
    await client.query(`
      BEGIN;
      SELECT pg_advisory_xact_lock(hashtextextended('wayfolk migrations', 0));
      CREATE SCHEMA IF NOT EXISTS migrations;
      CREATE TABLE IF NOT EXISTS migrations.applied (schema text, name text, PRIMARY KEY (schema, name))`);
    const { rows } = await client.query<{ name: string }>(
      "SELECT name FROM migrations.applied WHERE schema = $1",
      [schema],
    );
    const applied = rows.map((row) => row.name);
    if (applied.some((name) => !known.includes(name))) {
      throw new WayfolkError("BAD_CONFIG", "The database was written by a newer version. Update Wayfolk.");
    }
    const pending = known.filter((name) => !applied.includes(name));
    for (const name of pending) {
      await client.query(await readFile(path.join(folder, name), "utf8"));
      await client.query("INSERT INTO migrations.applied VALUES ($1, $2)", [schema, name]);
    }
    await client.query("COMMIT");
    return pending;
  } finally {
    // Closing the connection rolls back whatever did not commit.
    client.release(true);
  }
}
