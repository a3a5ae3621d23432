import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { embeddingModels } from "#contracts/embedder.ts";
import { fetchModel } from "../../../server/cognition/substrates/built-in/embedder/fetch-model.ts";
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

/** The default model, fetched and converted by the product on first use. */
export const cachedEmbedder = () =>
  fetchModel(cacheDir, embeddingModels[0], () => {}, new AbortController().signal);
