import { readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createLogger, migrate, openPool, schemaFolder } from "#platform";
import { schemaDrift } from "../../prisma/schema-drift.ts";
import { createDatabase } from "../support/database.ts";

async function emptyDatabase() {
  const url = await createDatabase();
  const pool = openPool(createLogger("error"), { connectionString: url });
  onTestFinished(() => pool.end());
  return { url, pool };
}

describe.for([
  ["app", "users"],
  ["realm", "realm.agents"],
] as const)("the %s migrations", ([schema, table]) => {
  test("are applied once by processes that race, and give exactly what the Prisma schema describes", async () => {
    const { url, pool } = await emptyDatabase();
    const applied = await Promise.all([migrate(pool, schema), migrate(pool, schema)]);
    expect(applied.flat()).toEqual(readdirSync(path.join(schemaFolder(schema), "migrations")));
    expect(await schemaDrift(url, schema)).toBeNull();

    await pool.query(`ALTER TABLE ${table} DROP COLUMN "createdAt"`);
    expect(await schemaDrift(url, schema)).toMatch(/ADD COLUMN\s+"createdAt"/);
  });
});

test("a migration that fails leaves nothing behind", async () => {
  const { pool } = await emptyDatabase();
  await pool.query("CREATE TABLE messages ()");
  await expect(migrate(pool, "app")).rejects.toThrow("already exists");
  await pool.query("DROP TABLE messages");
  expect(await migrate(pool, "app")).toContain("0001-tables.sql");
});

test("a database from a newer version is refused", async () => {
  const { pool } = await emptyDatabase();
  await migrate(pool, "app");
  await pool.query("INSERT INTO migrations.applied VALUES ('app', '9999-later.sql')");
  await expect(migrate(pool, "app")).rejects.toThrow("newer version");
});
