import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { pathDirs } from "./paths.mjs";
import { exitWithParent } from "./run.mjs";

export function findNpmScript() {
  const script = [
    process.env.npm_execpath ?? "",
    ...[...pathDirs(), path.dirname(process.execPath)].flatMap((dir) => [
      path.join(dir, "npm"),
      path.join(dir, "node_modules/npm/bin/npm-cli.js"),
      path.join(dir, "../lib/node_modules/npm/bin/npm-cli.js"),
    ]),
  ]
    .filter((file) => existsSync(file))
    .map((file) => realpathSync(file))
    .find((file) => path.basename(file) === "npm-cli.js");
  if (!script) throw new Error("npm is needed to install Wayfolk's dependencies, and is not on PATH.");
  return script;
}

/**
 * npm's own script under this Node, so no shell has to quote anything and `engines` match.
 * @param {...string} args
 * @returns {import("./run.mjs").CommandLine}
 */
export function npmCommand(...args) {
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  // Asked politely, an orphaned npm would roll its work back under the next install's feet.
  return [
    process.execPath,
    exitWithParent("SIGKILL"),
    findNpmScript(),
    ...args,
    "--ignore-scripts",
    ...quiet,
  ];
}
