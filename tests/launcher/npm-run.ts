import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { onTestFinished } from "vitest";
import { probePort } from "#platform";
import { findNpmScript } from "../../bin/bootstrap/npm-command.mjs";
import { checkoutDir } from "../../bin/bootstrap/paths.mjs";
import { exitWithParent } from "../../bin/bootstrap/run.mjs";
import { withoutInstanceSettings } from "../support/running-product.ts";
import { familyOf, killAll } from "./processes.ts";

export type Settings = { WAYFOLK_DATA: string; PORT: string } & Record<string, string>;

export async function settingsFor(dataDir: string): Promise<Settings> {
  return { WAYFOLK_DATA: dataDir, PORT: String(await probePort("127.0.0.1", 0)) };
}

/** Runs an npm script as a terminal would: in its own process group, under the Node that ran `npm test`. */
export function npmRun(script: string, args: string[], settings: Record<string, string>) {
  const env = withoutInstanceSettings(process.env);
  const node = env.npm_node_execpath ?? process.execPath;
  env.PATH = [path.dirname(node), env.PATH].join(path.delimiter);
  // The flag ties npm alone to this test, so an interrupted run leaves no instance behind.
  const npm = spawn(
    node,
    [exitWithParent("SIGTERM"), findNpmScript(), "run", "--silent", script, "--", ...args],
    {
      cwd: checkoutDir,
      env: { ...env, ...settings },
      detached: true,
    },
  );
  if (!npm.pid) throw new Error("npm could not be started.");
  const { pid } = npm;
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    npm[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  onTestFinished(() => killAll(familyOf(pid)));
  return {
    pid,
    output,
    /** When npm itself has gone, whatever became of its descendants. */
    exited: once(npm, "exit").then(([code]) => code as number | null),
    finished: once(npm, "close").then(([code]) => ({ code: code as number | null, ...output })),
  };
}

export const wayfolk = (args: string[], settings: Record<string, string>) =>
  npmRun("wayfolk", args, settings).finished;
