import { existsSync, readFileSync } from "node:fs";
import { withLock } from "./lock.mjs";
import { npmCommand } from "./npm-command.mjs";
import { inCheckout } from "./paths.mjs";
import { report } from "./report.mjs";
import { runStep } from "./run.mjs";

/** npm's record of what it installed, which it writes last. */
const installedRecord = inCheckout("node_modules", ".package-lock.json");

export async function installDependencies() {
  if (matchesLockfile()) return;
  const install = async () => {
    if (matchesLockfile()) return;
    // `npm ci` empties node_modules first: right for a half-made one, wrong for one that is in use.
    const verb = existsSync(installedRecord) ? ["install", "--no-save"] : ["ci"];
    await runStep("Installing dependencies", npmCommand(...verb, "--include=dev", "--include=optional"));
  };
  await withLock(inCheckout(".cache", "install.lock"), install, {
    onWait: () => report("Waiting for another command to install dependencies…"),
  });
}

function matchesLockfile() {
  if (!existsSync(installedRecord)) return false;
  const installed = packagesIn(installedRecord);
  return Object.entries(packagesIn(inCheckout("package-lock.json"))).every(([location, wanted]) => {
    const present = installed[location];
    return present ? present.version === wanted.version : location === "" || wanted.optional;
  });
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}
