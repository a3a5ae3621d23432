import { hash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";

/** Files stored by the SHA-256 of their bytes. Whoever keeps a hash decides who may read it. */
export interface Blobs {
  put(bytes: Uint8Array): Promise<string>;
  get(sha256: string): Promise<Buffer>;
}

export function openBlobs(dataDir: string): Blobs {
  const fileOf = (sha256: string) => path.join(dataDir, "blobs", sha256.slice(0, 2), sha256);
  return {
    async put(bytes) {
      const sha256 = hash("sha256", bytes);
      const file = fileOf(sha256);
      // Renamed into place once it is on disk, so that a crash never leaves half a file under a good name.
      const draft = `${file}.${randomUUID()}`;
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(draft, bytes, { flush: true });
      await rename(draft, file);
      return sha256;
    },
    get: (sha256) => readFile(fileOf(sha256)),
  };
}
