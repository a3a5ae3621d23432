import { existsSync, mkdirSync, mkdtempSync, rmdirSync } from "node:fs";
import path from "node:path";
import { getSystemErrorMessage } from "node:util";
import { WayfolkError } from "#contracts/errors.ts";

/** Creates the folder, closed to other users, and proves by writing that it can be written. */
export function ensureDataFolder(dataDir: string): void {
  try {
    createMissing(dataDir, 0o700);
    rmdirSync(mkdtempSync(path.join(dataDir, ".probe-")));
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    const cause = errno ? getSystemErrorMessage(errno) : message;
    throw new WayfolkError(
      "BAD_CONFIG",
      `The data folder ${dataDir} cannot be written (${cause}). Set WAYFOLK_DATA to a folder that can.`,
    );
  }
}

/** Node's own recursive mkdir never returns on a file system that refuses with ENOENT, as /proc does. */
function createMissing(dir: string, mode?: number): void {
  const parent = path.dirname(dir);
  if (parent !== dir && !existsSync(parent)) createMissing(parent);
  try {
    mkdirSync(dir, { mode });
  } catch (error) {
    if (!existsSync(dir)) throw error;
  }
}
