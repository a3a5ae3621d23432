import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Failure } from "#contracts/errors.ts";

export interface ModelOnDisk {
  /** Vectors with the same key can be compared. */
  key: string;
  name: string;
  dir: string;
}

/** What the process that fetches and embeds tells the others. It lies beside the files it speaks of. */
export interface Notice {
  /** `choice` is what was asked for, which differs from the model when that stands in for the default. */
  inUse?: ModelOnDisk & { choice: string };
  fetching?: { modelName: string; doneBytes: number; totalBytes: number };
  failed?: { choice: string; modelName: string; failure: Failure; retryAt: string };
}

const fileIn = (dataDir: string) => path.join(dataDir, "embedder", "notice.json");

export function readNotice(dataDir: string): Promise<Notice> {
  return readFile(fileIn(dataDir), "utf8")
    .then(JSON.parse)
    .catch(() => ({}));
}

/** One call at a time, across processes. */
export async function writeNotice(dataDir: string, notice: Notice): Promise<void> {
  const file = fileIn(dataDir);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(`${file}.new`, JSON.stringify(notice));
  await rename(`${file}.new`, file);
}
