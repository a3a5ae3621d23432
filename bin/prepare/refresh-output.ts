import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { withLock } from "../bootstrap/lock.mjs";
import { checkoutDir, inCheckout } from "../bootstrap/paths.mjs";
import { report } from "../bootstrap/report.mjs";

interface Recipe {
  name: string;
  /** Globs from the root of the checkout. */
  inputs: string[];
  outputDir: string;
  make: () => Promise<void>;
}

/** Makes a folder again only when its inputs' contents have changed, and in one process at a time. */
export async function refreshOutput({ name, inputs, outputDir, make }: Recipe): Promise<void> {
  const stamp = path.join(outputDir, ".wayfolk-inputs");
  const isMadeFrom = (hash: string) => existsSync(stamp) && readFileSync(stamp, "utf8") === hash;
  if (isMadeFrom(hashFiles(inputs))) return;

  const refresh = async () => {
    const hash = hashFiles(inputs);
    if (isMadeFrom(hash)) return;
    rmSync(stamp, { force: true });
    await make();
    writeFileSync(stamp, hash);
  };
  await withLock(inCheckout(".cache", `${name.replaceAll(" ", "-")}.lock`), refresh, {
    onWait: () => report(`Waiting for another command to make the ${name}…`),
  });
}

function hashFiles(globs: string[]): string {
  const hash = createHash("sha256");
  for (const file of globSync(globs, { cwd: checkoutDir }).sort()) {
    if (statSync(inCheckout(file)).isFile())
      hash.update(`\0${file}\0`).update(readFileSync(inCheckout(file)));
  }
  return hash.digest("hex");
}
