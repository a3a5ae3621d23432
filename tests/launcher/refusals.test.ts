import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { Client } from "pg";
import { expect, inject, onTestFinished, test } from "vitest";
import { probePort } from "#platform";
import { npmRun, settingsFor } from "./npm-run.ts";
import { scratchDataDir } from "./scratch.ts";

const password = "correct-horse";

/** The one line that `npm start` refuses these settings with. */
async function refusalOf(settings: Record<string, string>): Promise<string> {
  const { code, stdout, stderr } = await npmRun("start", [], {
    ...(await settingsFor(scratchDataDir())),
    ...settings,
  }).finished;
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^.+\n$/);
  expect(stderr).not.toContain(password);
  return stderr;
}

async function execute(url: string, sql: string): Promise<void> {
  const client = new Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

async function createDatabase(options = ""): Promise<URL> {
  const name = `refusal_${randomUUID().slice(0, 8)}`;
  await execute(inject("postgresUrl"), `CREATE DATABASE ${name} TEMPLATE template0 ${options}`);
  return new URL(name, inject("postgresUrl"));
}

test("a taken port", async () => {
  const port = await probePort("127.0.0.1", 0);
  const squatter = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  expect(await refusalOf({ PORT: String(port) })).toContain(`Port ${port} is already in use`);
});

test("a port that is not a number", async () => {
  expect(await refusalOf({ PORT: "eighty" })).toContain("PORT must be a whole number");
});

test("a data folder that cannot be written", async () => {
  const file = scratchDataDir();
  writeFileSync(file, "");
  // No mode keeps root out, so these two are refused for what they are.
  for (const dataDir of [path.join(file, "data"), "/proc/wayfolk/data"]) {
    expect(await refusalOf({ WAYFOLK_DATA: dataDir })).toContain(
      `The data folder ${dataDir} cannot be written`,
    );
  }
});

test("a DATABASE_URL that is malformed, unreachable or has the wrong password", async () => {
  const closedPort = await probePort("127.0.0.1", 0);
  const wrongPassword = Object.assign(new URL(inject("postgresUrl")), { password });
  expect(await refusalOf({ DATABASE_URL: `mysql://me:${password}@localhost/db` })).toContain(
    "DATABASE_URL must look like",
  );
  expect(await refusalOf({ DATABASE_URL: `postgres://me:${password}@localhost:${closedPort}/db` })).toMatch(
    /DATABASE_URL .*ECONNREFUSED/,
  );
  expect(await refusalOf({ DATABASE_URL: wrongPassword.href })).toMatch(
    /DATABASE_URL .*password authentication failed/,
  );
});

test("a database server that is too old", async () => {
  const url = await createDatabase();
  await execute(
    url.href,
    `CREATE FUNCTION public.current_setting(text) RETURNS text LANGUAGE sql
       RETURN CASE $1 WHEN 'server_version_num' THEN '140011' ELSE pg_catalog.current_setting($1) END;
     ALTER DATABASE ${url.pathname.slice(1)} SET search_path = public, pg_catalog`,
  );
  expect(await refusalOf({ DATABASE_URL: url.href })).toContain(
    "PostgreSQL 14, and Wayfolk needs 15 or later",
  );
});

test("a database that cannot hold Chinese", async () => {
  const url = await createDatabase("ENCODING 'LATIN1' LOCALE 'C'");
  expect(await refusalOf({ DATABASE_URL: url.href })).toContain("encoding is LATIN1");
});

test("an unreachable REDIS_URL", async () => {
  const url = `redis://:${password}@127.0.0.1:${await probePort("127.0.0.1", 0)}`;
  expect(await refusalOf({ REDIS_URL: url })).toMatch(/REDIS_URL .*ECONNREFUSED/);
});
