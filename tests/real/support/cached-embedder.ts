import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { embeddingModels } from "#contracts/embedder.ts";
import { fetchModel } from "../../../server/cognition/substrates/built-in/embedder/fetch-model.ts";
import {
  installRuntime,
  runtimeDirIn,
} from "../../../server/cognition/substrates/built-in/embedder/install-runtime.ts";
import { cacheDir } from "./real-files.ts";

const { signal } = new AbortController();

/** The catalog's best-known model, fetched and converted by the product on first use. */
export const cachedEmbedder = () => fetchModel(cacheDir, embeddingModels[1], () => {}, signal);

export async function linkEmbedderRuntimeInto(dataDir: string): Promise<void> {
  await installRuntime(cacheDir, signal);
  await mkdir(path.dirname(runtimeDirIn(dataDir)), { recursive: true });
  await symlink(runtimeDirIn(cacheDir), runtimeDirIn(dataDir), "junction");
}
