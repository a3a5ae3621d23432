import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";
import { WayfolkError } from "#contracts/errors.ts";
import { probePort } from "#platform";
import { messageOf } from "../bootstrap/report.mjs";
import { clusterDirOf, passwordFileOf, superuser } from "./create-cluster.ts";
import { clusterNameOf, findPostmaster, pidFileOf, readIfPresent, serves } from "./postmaster.ts";
import { type Installation, logFileOf, runTool, toolPath } from "./run-tool.ts";

const host = "127.0.0.1";
const database = "wayfolk";
/** Covers the backends of a killed server letting go of its memory, and a server that is still recovering. */
const patienceMs = 15_000;
const largestLogBytes = 10_000_000;

/** Adopts the cluster's running server or starts one, and returns the URL of Wayfolk's database. */
export async function ensureServer(
  installation: Installation,
  { durable }: { durable: boolean },
): Promise<string> {
  const { dir } = installation;
  const password = readFileSync(passwordFileOf(dir), "utf8");
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      const port = findPostmaster(clusterDirOf(dir))?.port ?? (await startServer(installation, durable));
      const origin = `postgres://${superuser}:${password}@${host}:${port}`;
      await ensureDatabase(origin);
      return `${origin}/${database}`;
    } catch (error) {
      if (Date.now() > deadline) {
        throw new WayfolkError(
          "BAD_CONFIG",
          `Postgres did not start: ${messageOf(error)} (see ${logFileOf(dir)}).`,
        );
      }
      await sleep(250);
    }
  }
}

export async function stopServer(installation: Installation): Promise<void> {
  const clusterDir = clusterDirOf(installation.dir);
  const postmaster = findPostmaster(clusterDir);
  if (!postmaster) return;
  const stop = (mode: string) =>
    runTool(installation, "pg_ctl", [
      "stop",
      "--silent",
      `--pgdata=${toolPath(installation, "cluster")}`,
      `--mode=${mode}`,
    ]);
  // An immediate stop loses nothing that was committed; the next start replays the log.
  const complaint = (await stop("fast")) && (await stop("immediate"));
  // pg_ctl waits only for the pid file, which goes a moment before the process does.
  for (let tries = 0; serves(postmaster.pid, clusterDir); tries++) {
    if (tries === 100) throw new WayfolkError("INTERNAL", `Postgres did not stop. ${complaint ?? ""}`);
    await sleep(20);
  }
}

async function startServer(installation: Installation, durable: boolean): Promise<number> {
  const { dir } = installation;
  const clusterDir = clusterDirOf(dir);
  // Postgres would take whichever process has the old number now for a live server.
  rmSync(pidFileOf(clusterDir), { force: true });
  rotateLog(logFileOf(dir));
  const port = await choosePort(path.join(dir, "port"));
  const settings = {
    cluster_name: clusterNameOf(clusterDir),
    listen_addresses: host,
    port,
    unix_socket_directories: "",
    max_connections: 300,
    log_checkpoints: "off",
    fsync: durable ? "on" : "off",
  };
  const options = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
  const complaint = await runTool(installation, "pg_ctl", [
    "start",
    "--silent",
    "--timeout=600",
    `--pgdata=${toolPath(installation, "cluster")}`,
    `--options=${options.join(" ")}`,
  ]);
  if (complaint !== undefined) throw new Error(complaint);
  return port;
}

/** Keeps the last port while it is free, so that running processes find a restarted server again. */
async function choosePort(portFile: string): Promise<number> {
  const port = await probePort(host, Number(readIfPresent(portFile))).catch(() => probePort(host, 0));
  writeFileSync(portFile, String(port));
  return port;
}

function rotateLog(logFile: string): void {
  const size = statSync(logFile, { throwIfNoEntry: false })?.size ?? 0;
  if (size > largestLogBytes) renameSync(logFile, `${logFile}.old`);
}

async function ensureDatabase(origin: string): Promise<void> {
  const client = new Client({ connectionString: `${origin}/postgres`, connectionTimeoutMillis: 5000 });
  // A lost connection also fails the query below, which is where it is handled.
  client.on("error", () => {});
  await client.connect();
  try {
    const { rowCount } = await client.query("SELECT FROM pg_database WHERE datname = $1", [database]);
    if (rowCount === 0) await client.query(`CREATE DATABASE ${database}`);
  } finally {
    await client.end();
  }
}
