import { spawnSync } from "node:child_process";
import { lchownSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";

export interface ServerAccount {
  uid: number;
  gid: number;
}

/** Postgres refuses to run as root, so root lends it the cluster's owner or an unprivileged user. */
export function chooseServerAccount(clusterDir: string): ServerAccount | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const owner = statSync(clusterDir, { throwIfNoEntry: false });
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const account = lookUp("postgres") ?? lookUp("nobody");
  if (!account) {
    throw new WayfolkError(
      "BAD_CONFIG",
      "As root, Postgres needs a user named postgres or nobody to run as.",
    );
  }
  return account;
}

/** The folder itself changes hands last, so an interrupted hand-over is done again. */
export function handOver(dir: string, { uid, gid }: ServerAccount): void {
  if (statSync(dir).uid === uid) return;
  for (const entry of readdirSync(dir, { recursive: true, withFileTypes: true })) {
    lchownSync(path.join(entry.parentPath, entry.name), uid, gid);
  }
  lchownSync(dir, uid, gid);
}

function lookUp(name: string): ServerAccount | undefined {
  const idOf = (flag: string) => Number(spawnSync("id", [flag, name], { encoding: "utf8" }).stdout);
  const uid = idOf("-u");
  return uid ? { uid, gid: idOf("-g") } : undefined;
}
