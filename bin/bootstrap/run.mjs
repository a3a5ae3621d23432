import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { checkoutDir, isWindows } from "./paths.mjs";
import { report } from "./report.mjs";
import { deferStop, stopSignal } from "./stop-signal.mjs";

/** @typedef {[program: string, ...args: string[]]} CommandLine */

const heartbeatMs = 15_000;

/**
 * The flag that makes a Node process signal itself once its parent is gone.
 * @param {NodeJS.Signals} signal
 */
export const exitWithParent = (signal) =>
  `--import=${new URL(`exit-with-parent.mjs?signal=${signal}`, import.meta.url)}`;

/**
 * A script under this Node, which ends when this process does.
 * @param {string} script
 * @param {...string} args
 * @returns {CommandLine}
 */
export function nodeCommand(script, ...args) {
  return [process.execPath, exitWithParent("SIGTERM"), script, ...args];
}

/**
 * Runs a program to its end, passing on a request to stop, and returns its exit code.
 * @param {CommandLine} commandLine
 * @param {{ cwd?: string, env?: Record<string, string>, onOutput?: (text: string) => void }} [options]
 * @returns {Promise<number>}
 */
export function run([program, ...args], { cwd = checkoutDir, env, onOutput } = {}) {
  return deferStop(async () => {
    stopSignal.throwIfAborted();
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: onOutput ? ["ignore", "pipe", "pipe"] : "inherit",
    });
    if (onOutput)
      for (const pipe of [child.stdout, child.stderr]) pipe?.setEncoding("utf8").on("data", onOutput);
    // On Windows the console gives Ctrl-C to the child itself, and `kill` would deny it a clean exit.
    const passOn = () => isWindows || child.kill(stopSignal.reason);
    stopSignal.addEventListener("abort", passOn);
    const ending = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, "close"));
    stopSignal.removeEventListener("abort", passOn);
    return ending[0] ?? 128 + constants.signals[ending[1]];
  });
}

/**
 * Runs a slow step behind a line of progress. Its own output shows only if it fails.
 * @param {string} title
 * @param {CommandLine} commandLine
 * @param {{ cwd?: string, env?: Record<string, string> }} [options]
 */
export async function runStep(title, commandLine, options) {
  report(`${title}…`);
  const startedAt = Date.now();
  const heartbeat = setInterval(
    () => report(`  ${Math.round((Date.now() - startedAt) / 1000)} s`),
    heartbeatMs,
  );
  let output = "";
  try {
    const exitCode = await run(commandLine, { ...options, onOutput: (text) => (output += text) });
    stopSignal.throwIfAborted();
    if (exitCode === 0) return;
    report(output.trim());
    throw new Error(`${title} failed with exit code ${exitCode}.`);
  } finally {
    clearInterval(heartbeat);
  }
}
