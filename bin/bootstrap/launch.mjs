// The first stage. Everything in this folder runs on Node 20 with no dependencies installed.
import { realpathSync } from "node:fs";
import module from "node:module";
import path from "node:path";
import { findNode } from "./find-node.mjs";
import { installDependencies } from "./install-dependencies.mjs";
import { executableIn, inCheckout } from "./paths.mjs";
import { messageOf, report } from "./report.mjs";
import { run } from "./run.mjs";
import { stopSignal } from "./stop-signal.mjs";

/** @typedef {{ node: string }} Launched describes the Node that was taken */

const interruptedExitCode = 130;

/**
 * Gets a new enough Node and the dependencies, then runs the second stage.
 * @param {string} entry the calling script, run again if it takes another Node
 * @param {() => Promise<{ main: (launched: Launched) => Promise<void> }>} loadSecondStage
 */
export async function launch(entry, loadSecondStage) {
  // Set only for the process that this one starts under the Node it took.
  const { WAYFOLK_NODE_TAKEN: taken, npm_package_json: startedByNpmFor } = process.env;
  delete process.env.WAYFOLK_NODE_TAKEN;
  // Under any other parent, outliving it may be the point, as with `nohup`.
  if (taken || startedByNpmFor === inCheckout("package.json")) await import("./exit-with-parent.mjs");
  // A closed terminal or pipe must not crash the clean-up.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", ignoreClosedReader);

  try {
    const node = taken ?? (await switchNode(entry));
    prepareEnvironment();
    await installDependencies();
    const { main } = await loadSecondStage();
    await main({ node });
  } catch (error) {
    if (stopSignal.aborted) process.exit(interruptedExitCode);
    if (process.env.WAYFOLK_LOG === "debug") console.error(error);
    else report(messageOf(error));
    process.exit(1);
  }
}

/**
 * Returns only if this process's own Node is the one to take.
 * @param {string} entry
 */
async function switchNode(entry) {
  const { binDir, description } = await findNode();
  const node = executableIn(binDir, "node");
  if (node === realpathSync(process.execPath)) return description;
  const env = { WAYFOLK_NODE_TAKEN: description };
  return process.exit(await run([node, entry, ...process.argv.slice(2)], { cwd: process.cwd(), env }));
}

function prepareEnvironment() {
  const compileCache = inCheckout(".cache", "compile");
  module.enableCompileCache(compileCache);
  Object.assign(process.env, {
    // Some tools start `node` by name.
    PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    NODE_COMPILE_CACHE: compileCache,
    CHECKPOINT_DISABLE: "1",
    NEXT_TELEMETRY_DISABLED: "1",
    // Prisma would download its native engine, which nothing here runs. Any executable stops that.
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  });
}

/** @param {NodeJS.ErrnoException} error */
function ignoreClosedReader(error) {
  if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
}
