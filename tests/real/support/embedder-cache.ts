import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { cacheDir } from "./real-files.ts";

/** The product fetches its embedding model and runtime as usual, but into a folder that outlasts the instance. */
export async function linkEmbedderCacheInto(dataDir: string): Promise<void> {
  await mkdir(path.join(dataDir, "embedder"), { recursive: true });
  for (const name of ["runtime", "models"]) {
    const cached = path.join(cacheDir, "embedder", name);
    await mkdir(cached, { recursive: true });
    await symlink(cached, path.join(dataDir, "embedder", name), "junction");
  }
}
