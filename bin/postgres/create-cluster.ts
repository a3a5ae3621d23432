import { randomBytes } from "node:crypto";
import { chownSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";
import { type Installation, runTool, toolPath } from "./run-tool.ts";

export const superuser = "wayfolk";
export const clusterDirOf = (dir: string) => path.join(dir, "cluster");
export const passwordFileOf = (dir: string) => path.join(dir, "password");

const draftPrefix = "draft-";
// Case folding and trigrams need Unicode character classes. Sorting stays bytewise, which no system update changes.
const characterClasses: Partial<Record<NodeJS.Platform, string>> = {
  linux: "C.UTF-8",
  darwin: "en_US.UTF-8",
};

/** Builds the cluster in a draft folder and moves it into place, so a half-made one is never opened. */
export async function createCluster(
  installation: Installation,
  { durable }: { durable: boolean },
): Promise<void> {
  const { dir, account } = installation;
  for (const name of readdirSync(dir).filter((entry) => entry.startsWith(draftPrefix))) {
    rmSync(path.join(dir, name), { recursive: true, force: true, maxRetries: 5 });
  }
  const password = randomBytes(24).toString("hex");
  writeFileSync(passwordFileOf(dir), password, { mode: 0o600, flush: true });

  const draft = mkdtempSync(path.join(dir, draftPrefix));
  const draftPassword = `${draft}.password`;
  writeFileSync(draftPassword, password, { mode: 0o600 });
  if (account) for (const file of [draft, draftPassword]) chownSync(file, account.uid, account.gid);
  const complaint = await runTool(installation, "initdb", [
    `--pgdata=${toolPath(installation, path.basename(draft))}`,
    `--pwfile=${toolPath(installation, path.basename(draftPassword))}`,
    `--username=${superuser}`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--locale=C",
    `--lc-ctype=${characterClasses[process.platform] ?? "C"}`,
    ...(durable ? ["--data-checksums"] : ["--no-sync"]),
  ]);
  rmSync(draftPassword);
  if (complaint !== undefined) {
    throw new WayfolkError("BAD_CONFIG", `The database could not be created in ${dir}: ${complaint}`);
  }
  renameSync(draft, clusterDirOf(dir));
}
