import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { ServerAccount } from "#platform";
import { executableIn } from "../bootstrap/paths.mjs";

/** A private Postgres: its folder, its programs and, under root, who runs them. */
export interface Installation {
  dir: string;
  binDir: string;
  account: ServerAccount | undefined;
}

export const logFileOf = (dir: string) => path.join(dir, "postgres.log");

/**
 * A file of the installation, as its tools must name it. The folders above may be closed to the
 * unprivileged user (root's home is), so on Linux the tools inherit the folder, already open.
 */
export function toolPath({ dir, account }: Installation, name: string): string {
  return path.join(account && process.platform === "linux" ? "/proc/self/fd/3" : dir, name);
}

/** Runs a Postgres program with its output in the log. Returns its complaint if it fails. */
export async function runTool(
  { dir, binDir, account }: Installation,
  tool: "initdb" | "pg_ctl",
  args: string[],
): Promise<string | undefined> {
  const logFile = logFileOf(dir);
  const log = openSync(logFile, "a", 0o600);
  const logStart = statSync(logFile).size;
  const inherited = account ? [openSync(dir, "r")] : [];
  try {
    const child = spawn(executableIn(binDir, tool), args, {
      ...account,
      cwd: path.parse(dir).root,
      env: toolEnvironment(),
      stdio: ["ignore", log, log, ...inherited],
      // Ctrl-C must not reach Postgres before the processes that still write to it have ended.
      detached: true,
      windowsHide: true,
    });
    const [exitCode] = await once(child, "exit");
    return exitCode === 0 ? undefined : complaintIn(readFileSync(logFile).subarray(logStart).toString());
  } finally {
    for (const fd of [log, ...inherited]) closeSync(fd);
  }
}

/** Leaves out PG* settings meant for another server, and the instance's secrets. */
function toolEnvironment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  for (const name of Object.keys(env)) if (/^(PG|WAYFOLK_)|_URL$/.test(name)) delete env[name];
  return env;
}

function complaintIn(output: string): string {
  return /(?:FATAL|PANIC|error):\s*(.*)/.exec(output)?.[1] ?? output.trim().split("\n").at(-1) ?? "";
}
