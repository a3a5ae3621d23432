import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { clusterDirOf } from "../../bin/postgres/create-cluster.ts";
import { findPostmaster } from "../../bin/postgres/postmaster.ts";
import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** A superuser's URL for the database `postgres` of this run's throwaway cluster. */
    postgresUrl: string;
  }
}

export default async function startThrowawayCluster(project: TestProject) {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayfolk-test-"));
  const removeFolder = () => rmSync(dataDir, { recursive: true, force: true, maxRetries: 10 });
  // Vitest skips the teardown when it is interrupted.
  const abandon = () => {
    const postmaster = findPostmaster(clusterDirOf(path.join(dataDir, "postgres")));
    if (postmaster) process.kill(postmaster.pid, "SIGQUIT");
    removeFolder();
  };
  process.once("exit", abandon);

  const postgres = await openPrivatePostgres(dataDir, { durable: false });
  project.provide("postgresUrl", new URL("/postgres", postgres.url).href);

  return async () => {
    await postgres.release();
    process.off("exit", abandon);
    removeFolder();
  };
}
