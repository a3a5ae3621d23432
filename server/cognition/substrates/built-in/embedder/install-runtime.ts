import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { installOnce, installPackages } from "#platform";

/** The same as `onnxruntime-common` in package.json, which gives its types. */
const runtimeVersion = "1.31.1";
const builds = ["darwin arm64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"];

export function runtimeDirIn(dataDir: string): string {
  return path.join(dataDir, "embedder", "runtime", `${runtimeVersion}-${process.platform}-${process.arch}`);
}

export async function installRuntime(dataDir: string, signal: AbortSignal): Promise<void> {
  const system = `${process.platform} ${process.arch}`;
  if (!builds.includes(system))
    throw new WayfolkError("LOCAL_MODEL_INSTALL_FAILED", because("noBuild", { system }));
  await installOnce(runtimeDirIn(dataDir), async (staging) => {
    await installPackages(staging, { "onnxruntime-node": runtimeVersion }, signal);
    // The package holds every system's build, and the others are most of its size.
    const buildsDir = path.join(staging, "node_modules/onnxruntime-node/bin/napi-v6");
    for (const name of await readdir(buildsDir))
      if (name !== process.platform) await rm(path.join(buildsDir, name), { recursive: true });
  });
}
