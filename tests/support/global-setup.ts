import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { openPrivatePostgres } from "../../bin/postgres/private-postgres.ts";
import { discardDataFolder } from "./discard-data-folder.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** A superuser's URL for the database `postgres` of this run's throwaway cluster. */
    postgresUrl: string;
  }
}

export default async function startThrowawayCluster(project: TestProject) {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayfolk-test-"));
  // Not a teardown, which Vitest skips when it is interrupted.
  process.once("exit", () => discardDataFolder(dataDir));
  // Vitest handles one signal, but Ctrl-C comes again from npm and would end the process without "exit".
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

  const postgres = await openPrivatePostgres(dataDir, { durable: false });
  project.provide("postgresUrl", new URL("/postgres", postgres.url).href);
}
