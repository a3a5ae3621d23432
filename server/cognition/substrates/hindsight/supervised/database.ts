// Hindsight needs pgvector, so it gets the Postgres that it ships with. Left to itself, it would keep that in the
// home folder under a well-known password, and could not start it as root.
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { probePort } from "#platform";
import { clusterDirOf, removePrograms, runPg0 } from "./pg0.ts";

const patienceMs = 3000;

export const newSecret = () => randomBytes(24).toString("hex");
export const readOrEmpty = (file: string) => readFile(file, "utf8").catch(() => "");

const urlOf = (password: string, port: number) =>
  `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`;
const pidFileOf = (dir: string) => path.join(clusterDirOf(dir), "postmaster.pid");
const passwordFileOf = (dir: string) => path.join(dir, "password");

export interface Database {
  url: string;
  pid: number;
}

export async function startDatabase(dir: string, installDir: string): Promise<Database> {
  await stopDatabase(dir);
  const isNew = !existsSync(passwordFileOf(dir));
  await rm(isNew ? clusterDirOf(dir) : pidFileOf(dir), { recursive: true, force: true });

  const port = await probePort("127.0.0.1", 0);
  // Other users of the machine can read a command line, so the password given there is replaced at once.
  const firstPassword = newSecret();
  await runPg0(dir, installDir, port, firstPassword);
  if (isNew) {
    const password = newSecret();
    await query(urlOf(firstPassword, port), `ALTER ROLE postgres PASSWORD '${password}'`);
    await writeFile(passwordFileOf(dir), password, { mode: 0o600, flush: true });
  }
  return readDatabase(dir);
}

/** Stops this folder's Postgres, whichever process started it. */
export async function stopDatabase(dir: string): Promise<void> {
  const { pid, url } = await readDatabase(dir);
  // A pid file proves nothing: only a server that takes the password is ours.
  if (pid && (await query(url, "SELECT").catch(() => false))) {
    process.kill(pid, "SIGINT");
    for (let waitedMs = 0; existsSync(pidFileOf(dir)) && waitedMs < patienceMs; waitedMs += 20)
      await sleep(20);
  }
  await removePrograms(dir);
}

async function readDatabase(dir: string): Promise<Database> {
  const [pid = 0, , , port = 0] = (await readOrEmpty(pidFileOf(dir))).split("\n").map(Number);
  return { pid, url: urlOf(await readOrEmpty(passwordFileOf(dir)), port) };
}

async function query(connectionString: string, text: string) {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: patienceMs });
  // A lost connection also fails the query, which is where it is handled.
  client.on("error", () => {});
  await client.connect();
  return client.query(text).finally(() => client.end());
}
