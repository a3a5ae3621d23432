import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { discardDataFolder } from "../support/discard-data-folder.ts";

/** A data folder as awkward as they come: not there yet, with spaces, under a folder closed to other users. */
export function scratchDataDir(): string {
  const parent = mkdtempSync(path.join(tmpdir(), "wayfolk launcher "));
  const dataDir = path.join(parent, "my 数据");
  onTestFinished(() => {
    if (statSync(dataDir, { throwIfNoEntry: false })?.isDirectory()) discardDataFolder(dataDir);
    rmSync(parent, { recursive: true });
  });
  return dataDir;
}
