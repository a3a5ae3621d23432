import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { isWindows } from "../bootstrap/paths.mjs";
import { codeOf } from "../bootstrap/report.mjs";

export interface Postmaster {
  pid: number;
  port: number;
}

export const pidFileOf = (clusterDir: string) => path.join(clusterDir, "postmaster.pid");

/** Put on the server's command line. It follows a folder that is moved, and not a copy of it. */
export function clusterNameOf(clusterDir: string): string {
  const { dev, ino } = statSync(clusterDir, { bigint: true });
  return `wayfolk-${dev}-${ino}-db`;
}

/** The server that has this cluster open. A pid file proves nothing: its number may be a stranger's by now. */
export function findPostmaster(clusterDir: string): Postmaster | undefined {
  const [pid, , , port] = readIfPresent(pidFileOf(clusterDir)).split("\n").map(Number);
  return pid && serves(pid, clusterDir) ? { pid, port: port ?? 0 } : undefined;
}

/** Cheap enough to poll: only Linux can read a command line without starting a process. */
export function hasLivePid(clusterDir: string): boolean {
  if (process.platform === "linux") return findPostmaster(clusterDir) !== undefined;
  try {
    return process.kill(Number.parseInt(readIfPresent(pidFileOf(clusterDir)), 10), 0);
  } catch {
    return false;
  }
}

export function serves(pid: number, clusterDir: string): boolean {
  return commandLineOf(pid).includes(clusterNameOf(clusterDir));
}

function commandLineOf(pid: number): string {
  if (process.platform === "linux") return readIfPresent(`/proc/${pid}/cmdline`);
  const query = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`;
  const { stdout, error } = isWindows
    ? spawnSync("powershell", ["-NoProfile", "-Command", query], { encoding: "utf8", windowsHide: true })
    : spawnSync("ps", ["-ww", "-o", "command=", "-p", String(pid)], { encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

export function readIfPresent(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(codeOf(error) ?? "")) return "";
    throw error;
  }
}
