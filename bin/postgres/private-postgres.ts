import { chmodSync, mkdirSync } from "node:fs";
import path from "node:path";
import { chooseServerAccount, handOver } from "#platform";
import { withLock } from "../bootstrap/lock.mjs";
import { clusterDirOf, createCluster } from "./create-cluster.ts";
import { findPostgres } from "./find-postgres.ts";
import { hasLivePid, readIfPresent } from "./postmaster.ts";
import type { Installation } from "./run-tool.ts";
import { ensureServer, stopServer } from "./server.ts";
import { hasUsers, registerUser } from "./users.ts";

export interface PrivatePostgres {
  url: string;
  /** Which build runs it, and where that came from. */
  description: string;
  isDown(): boolean;
  /** Starts the server again if it has died, and returns its URL, whose port may be new. */
  revive(): Promise<string>;
  /** Ends this use, and stops the server unless another process is using it. */
  release(): Promise<void>;
}

/** Creates, starts or joins the Postgres in a data folder. Any number of processes may do so at once. */
export async function openPrivatePostgres(
  dataDir: string,
  options = { durable: true },
): Promise<PrivatePostgres> {
  const dir = path.join(dataDir, "postgres");
  const lock = path.join(dir, "lock");
  mkdirSync(dir, { recursive: true, mode: 0o700 });

  return withLock(lock, async () => {
    const { installation, description } = await prepareCluster(dir, options);
    const url = await ensureServer(installation, options).catch(async (error: unknown) => {
      await stopIfUnused(installation);
      throw error;
    });
    const unregister = await registerUser(dir);
    const leave = () => {
      unregister();
      return stopIfUnused(installation);
    };
    return {
      url,
      description,
      isDown: () => !hasLivePid(clusterDirOf(dir)),
      revive: () => withLock(lock, () => ensureServer(installation, options)),
      release: () => withLock(lock, leave, { evenWhenStopping: true }),
    };
  });
}

async function prepareCluster(dir: string, options: { durable: boolean }) {
  const clusterDir = clusterDirOf(dir);
  const major = Number(readIfPresent(path.join(clusterDir, "PG_VERSION"))) || undefined;
  const account = chooseServerAccount(clusterDir);
  const { binDir, description } = await findPostgres(major, account);
  const installation: Installation = { dir, binDir, account };
  // The unprivileged user passes through to its cluster. Every secret here is closed to it by its own mode.
  if (account) chmodSync(dir, 0o711);
  if (!major) await createCluster(installation, options);
  // A copied data folder arrives with the copier's ownership and modes, which Postgres refuses.
  chmodSync(clusterDir, 0o700);
  if (account) handOver(clusterDir, account);
  return { installation, description };
}

async function stopIfUnused(installation: Installation): Promise<void> {
  if (!(await hasUsers(installation.dir))) await stopServer(installation);
}
