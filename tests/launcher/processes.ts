import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

export interface Process {
  pid: number;
  parent: number;
  command: string;
}

function livingProcesses(): Process[] {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" });
  return table.split("\n").flatMap((row) => {
    const [, pid, parent, state = "Z", command = ""] = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(row) ?? [];
    return state.startsWith("Z") ? [] : [{ pid: Number(pid), parent: Number(parent), command }];
  });
}

/** A process and all its descendants. */
export function familyOf(pid: number | undefined): Process[] {
  const all = livingProcesses();
  const family = all.filter((each) => each.pid === pid);
  for (const member of family) family.push(...all.filter((each) => each.parent === member.pid));
  return family;
}

export function survivorsOf(processes: Process[]): Process[] {
  return livingProcesses().filter((living) => processes.some(({ pid }) => pid === living.pid));
}

export function killAll(processes: Process[]): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It went down with another of them.
    }
  }
}

export const pidFileIn = (dataDir: string) => path.join(dataDir, "postgres/cluster/postmaster.pid");

/** The postmaster comes first. */
export function postgresOf(dataDir: string): Process[] {
  if (!existsSync(pidFileIn(dataDir))) return [];
  const family = familyOf(Number.parseInt(readFileSync(pidFileIn(dataDir), "utf8"), 10));
  return family[0]?.command.includes("cluster_name=wayfolk") ? family : [];
}
