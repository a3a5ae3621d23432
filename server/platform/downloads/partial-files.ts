import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";

/** Named for its checksum, so that a download never resumes into a file its publisher has replaced. */
export function partialPathOf(target: string, checksum: string): string {
  return `${target}.${checksum.slice(0, 16)}.part`;
}

export async function partialBytesOf(target: string): Promise<number> {
  const [partial] = await partialsOf(target);
  return partial ? sizeOf(partial) : 0;
}

export async function removePartials(target: string, except?: string): Promise<void> {
  for (const file of await partialsOf(target)) if (file !== except) await rm(file, { force: true });
}

/** Zero for a file that does not exist. */
export async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => undefined))?.size ?? 0;
}

async function partialsOf(target: string): Promise<string[]> {
  const dir = path.dirname(target);
  const names = await readdir(dir).catch(() => []);
  return names
    .filter((name) => name.startsWith(`${path.basename(target)}.`))
    .map((name) => path.join(dir, name));
}
