import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { type SchemaName, schemaFolder } from "#platform";

/**
 * The SQL that would bring a database to what the `.prisma` files describe, or null when they agree. It uses
 * the WebAssembly engine, because the native one is downloaded from outside the registry.
 */
export async function schemaDrift(databaseUrl: string, schema: SchemaName): Promise<string | null> {
  const configDir = schemaFolder(schema);
  const names = (await readdir(configDir)).filter((name) => name.endsWith(".prisma"));
  const files = await Promise.all(
    names.map(async (name) => ({ path: name, content: await readFile(path.join(configDir, name), "utf8") })),
  );
  const pool = catalogPool(databaseUrl);
  try {
    const engine = await SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await pool.end();
  }
}

/** The engine reads catalog columns of type `"char"`, which Prisma's adapter refuses unless they are called text. */
function catalogPool(connectionString: string): pg.Pool {
  const { CHAR, TEXT } = pg.types.builtins;
  const pool = new pg.Pool({ connectionString });
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: pg.QueryConfig, values: unknown[]) {
      const result = await query(config, values);
      for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
      // It cannot read the row of a CHECK constraint, and would not compare it anyway.
      if (result.fields.some(({ name }) => name === "constraint_definition")) result.rows = [];
      return result;
    },
  });
}
