import { rm } from "node:fs/promises";
import path from "node:path";
import type { LocalCatalogEntry } from "#contracts/local-model.ts";
import { partialBytesOf, removePartials, sizeOf } from "#platform";

/** The folder of downloaded models. */
export function openModelStore(dir: string) {
  const pathOf = (id: string) => path.join(dir, `${id}.gguf`);

  return {
    pathOf,

    async stateOf(id: string): Promise<Pick<LocalCatalogEntry, "state" | "downloadedBytes">> {
      const partialBytes = await partialBytesOf(pathOf(id));
      const readyBytes = await sizeOf(pathOf(id));
      if (readyBytes > 0) return { state: "ready", downloadedBytes: readyBytes };
      return { state: partialBytes > 0 ? "partial" : "absent", downloadedBytes: partialBytes };
    },

    async remove(id: string): Promise<void> {
      await rm(pathOf(id), { force: true });
      await removePartials(pathOf(id));
    },
  };
}
