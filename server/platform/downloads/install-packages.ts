import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { ExecaError, execa } from "execa";
import type { ErrorCode } from "#contracts/errors.ts";
import { toWayfolkError } from "./to-wayfolk-error.ts";

// Builds for other machines are optional dependencies, and install scripts compile or fetch from elsewhere.
const npmFlags = [
  "--omit=optional",
  "--omit=peer",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--loglevel=error",
];

/** Fills a folder that appears only once it is whole, and removes its siblings, which are older versions. */
export async function installOnce(
  runtimeDir: string,
  fill: (staging: string) => Promise<void>,
  failsAs: ErrorCode = "LOCAL_MODEL_INSTALL_FAILED",
): Promise<void> {
  if (existsSync(runtimeDir)) return;
  const parent = path.dirname(runtimeDir);
  let staging: string | undefined;
  try {
    await mkdir(parent, { recursive: true });
    staging = await mkdtemp(path.join(parent, "installing-"));
    await fill(staging);
    await rename(staging, runtimeDir);
  } catch (error) {
    if (staging) await rm(staging, { recursive: true, force: true, maxRetries: 3 });
    // Another Wayfolk process on this data folder got there first.
    if (existsSync(runtimeDir)) return;
    const cause =
      error instanceof ExecaError
        ? String(error.stderr || error.stdout || error.shortMessage).slice(0, 400)
        : error;
    throw toWayfolkError(cause, failsAs);
  }

  const leftovers = (await readdir(parent)).filter((name) => name !== path.basename(runtimeDir));
  await Promise.allSettled(leftovers.map((name) => rm(path.join(parent, name), { recursive: true })));
}

export async function installPackages(
  dir: string,
  dependencies: Record<string, string>,
  cancelSignal: AbortSignal,
): Promise<void> {
  await writeFile(path.join(dir, "package.json"), JSON.stringify({ private: true, dependencies }));
  // npm answers SIGTERM by finishing its downloads first, and the folder is thrown away anyway.
  await execa({ cwd: dir, cancelSignal, killSignal: "SIGKILL" })`npm install --prefix ${dir} ${npmFlags}`;
}
