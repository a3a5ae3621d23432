import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Client } from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";
import { killAll, pidFileIn, postgresOf, survivorsOf } from "./processes.ts";
import { scratchDataDir } from "./scratch.ts";

const fast = { durable: false };

async function query(url: string, sql: string) {
  const client = new Client(url);
  await client.connect();
  return client
    .query(sql)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

test("a new cluster is UTF8, durable, on loopback only and behind a password", async () => {
  const postgres = await openPrivatePostgres(scratchDataDir());
  const [settings] = await query(
    postgres.url,
    `SELECT current_setting('server_encoding') AS encoding, current_setting('fsync') AS fsync,
            current_setting('listen_addresses') AS addresses, current_setting('unix_socket_directories') AS sockets,
            lower('ÉЖ') AS folded`,
  );
  expect(settings).toEqual({
    encoding: "UTF8",
    fsync: "on",
    addresses: "127.0.0.1",
    sockets: "",
    folded: "éж",
  });
  const guess = Object.assign(new URL(postgres.url), { password: "postgres" });
  await expect(query(guess.href, "SELECT 1")).rejects.toThrow("password authentication failed");
  await postgres.release();
});

test("the cluster lives inside a closed data folder, which stays closed", async () => {
  const dataDir = scratchDataDir();
  mkdirSync(dataDir, { mode: 0o700 });
  const postgres = await openPrivatePostgres(dataDir, fast);
  const modeOf = (name: string) => (statSync(path.join(dataDir, name)).mode & 0o777).toString(8);
  expect(["..", ".", "postgres/cluster", "postgres/password"].map(modeOf)).toEqual([
    "700",
    "700",
    "700",
    "600",
  ]);
  expect(statSync(pidFileIn(dataDir)).uid).not.toBe(0);
  await postgres.release();
});

test("users that arrive together share one server, and the last to leave stops it", async () => {
  const dataDir = scratchDataDir();
  const open = () => openPrivatePostgres(dataDir, fast);
  const [first, second, last] = await Promise.all([open(), open(), open()]);
  expect([second.url, last.url]).toEqual([first.url, first.url]);
  await Promise.all([first.release(), second.release()]);
  expect(await query(last.url, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  const server = postgresOf(dataDir);
  expect(server).not.toEqual([]);
  await last.release();
  expect(survivorsOf(server)).toEqual([]);
});

test("a killed server comes back with its rows, even when a stranger now has its pid", async () => {
  const dataDir = scratchDataDir();
  const postgres = await openPrivatePostgres(dataDir, fast);
  await query(postgres.url, "CREATE TABLE kept AS SELECT 'tulip' AS flower");
  killAll(postgresOf(dataDir));
  await vi.waitUntil(postgres.isDown);
  const { uid, gid } = statSync(pidFileIn(dataDir));
  const stranger = spawn("sleep", ["600"], { uid, gid, cwd: "/" });
  onTestFinished(() => void stranger.kill());
  writeFileSync(
    pidFileIn(dataDir),
    readFileSync(pidFileIn(dataDir), "utf8").replace(/^\d+/, String(stranger.pid)),
  );

  expect(await postgres.revive()).toBe(postgres.url);
  expect(await query(postgres.url, "SELECT * FROM kept")).toEqual([{ flower: "tulip" }]);
  await postgres.release();
  expect([stranger.exitCode, stranger.signalCode]).toEqual([null, null]);
});

test("a copy of a running data folder gets a server of its own", async () => {
  const [dataDir, copyDir] = [scratchDataDir(), scratchDataDir()];
  const original = await openPrivatePostgres(dataDir, fast);
  await query(original.url, "CREATE TABLE kept AS SELECT 'tulip' AS flower");
  execFileSync("cp", ["-R", dataDir, copyDir]);

  const copy = await openPrivatePostgres(copyDir, fast);
  await query(copy.url, "DELETE FROM kept");
  await copy.release();
  expect(await query(original.url, "SELECT * FROM kept")).toEqual([{ flower: "tulip" }]);
  await original.release();
});

test("a cluster is never opened with another major version", async () => {
  const dataDir = scratchDataDir();
  mkdirSync(path.join(dataDir, "postgres/cluster"), { recursive: true });
  writeFileSync(path.join(dataDir, "postgres/cluster/PG_VERSION"), "99\n");
  vi.stubEnv("WAYFOLK_POSTGRES_FROM", "machine");
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(openPrivatePostgres(dataDir)).rejects.toThrow(
    "No PostgreSQL 99 (the version that made this data folder)",
  );
  expect(existsSync(path.join(dataDir, "postgres/postgres.log"))).toBe(false);
});
