import { rmSync } from "node:fs";
import path from "node:path";
import { clusterDirOf } from "../../bin/postgres/create-cluster.ts";
import { findPostmaster, serves } from "../../bin/postgres/postmaster.ts";

/** Ends the folder's Postgres at once and removes the folder. It blocks, so that it can run on exit. */
export function discardDataFolder(dataDir: string): void {
  const clusterDir = clusterDirOf(path.join(dataDir, "postgres"));
  const postmaster = findPostmaster(clusterDir);
  if (postmaster) {
    // Unlike SIGKILL, this gives the server's shared memory back.
    process.kill(postmaster.pid, "SIGQUIT");
    while (serves(postmaster.pid, clusterDir))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  rmSync(dataDir, { recursive: true, force: true, maxRetries: 10 });
}
