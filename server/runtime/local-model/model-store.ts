import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { LocalCatalogEntry } from "#contracts/local-model.ts";

export type ModelStore = ReturnType<typeof openModelStore>;

/** The folder of downloaded models. A file has its final name only once its checksum has matched. */
export function openModelStore(dir: string) {
  const pathOf = (id: string) => path.join(dir, `${id}.gguf`);

  async function partialsOf(id: string): Promise<string[]> {
    const names = await readdir(dir).catch(() => []);
    return names.filter((name) => name.startsWith(`${id}.gguf.`)).map((name) => path.join(dir, name));
  }

  async function removePartials(id: string, except?: string): Promise<void> {
    for (const file of await partialsOf(id)) if (file !== except) await rm(file, { force: true });
  }

  return {
    dir,
    pathOf,
    removePartials,
    /** Named for its checksum, so that a download never resumes into a file its publisher has replaced. */
    partialPathOf: (id: string, sha256: string) => `${pathOf(id)}.${sha256.slice(0, 16)}.part`,

    async stateOf(id: string): Promise<Pick<LocalCatalogEntry, "state" | "downloadedBytes">> {
      const [partial] = await partialsOf(id);
      const partialBytes = partial ? await sizeOf(partial) : 0;
      const readyBytes = await sizeOf(pathOf(id));
      if (readyBytes > 0) return { state: "ready", downloadedBytes: readyBytes };
      return { state: partialBytes > 0 ? "partial" : "absent", downloadedBytes: partialBytes };
    },

    async remove(id: string): Promise<void> {
      await rm(pathOf(id), { force: true });
      await removePartials(id);
    },
  };
}

/** Zero for a file that does not exist. */
export async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => undefined))?.size ?? 0;
}
