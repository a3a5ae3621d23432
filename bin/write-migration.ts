// `npm run migration -- NAME` writes the SQL that takes the migrations so far to today's `.prisma` files.
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createLogger, migrate, openPool, schemaFolder } from "#platform";
import { schemaDrift } from "../prisma/schema-drift.ts";
import { openPrivatePostgres } from "./postgres/private-postgres.ts";

const name = process.argv[2] ?? "";
if (!/^[a-z0-9-]+$/.test(name)) {
  console.error("Name the migration in lower case, as in: npm run migration -- add-lorebooks");
  process.exit(1);
}

const scratchDir = await mkdtemp(path.join(tmpdir(), "wayfolk-migration-"));
const postgres = await openPrivatePostgres(scratchDir, { durable: false });
const pool = openPool(createLogger("warn"), { connectionString: postgres.url });
try {
  for (const schema of ["app", "realm"] as const) {
    await migrate(pool, schema);
    const sql = await schemaDrift(postgres.url, schema);
    const folder = path.join(schemaFolder(schema), "migrations");
    const file = path.join(
      folder,
      `${String((await readdir(folder)).length + 1).padStart(4, "0")}-${name}.sql`,
    );
    if (sql) await writeFile(file, sql);
    console.log(sql ? `Wrote ${path.relative(".", file)}` : `The ${schema} schema is unchanged.`);
  }
} finally {
  await pool.end();
  await postgres.release();
  await rm(scratchDir, { recursive: true });
}
