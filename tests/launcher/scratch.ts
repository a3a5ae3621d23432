import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { postgresOf } from "./processes.ts";

/** A data folder as awkward as they come: not there yet, with spaces, under a folder closed to other users. */
export function scratchDataDir(): string {
  const parent = mkdtempSync(path.join(tmpdir(), "wayfolk launcher "));
  const dataDir = path.join(parent, "my 数据");
  onTestFinished(() => {
    const [postmaster] = postgresOf(dataDir);
    // Unlike SIGKILL, this gives the server's shared memory back.
    if (postmaster) process.kill(postmaster.pid, "SIGQUIT");
    rmSync(parent, { recursive: true, force: true, maxRetries: 10 });
  });
  return dataDir;
}
