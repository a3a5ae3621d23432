import { mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { WayfolkError } from "#contracts/errors.ts";
import { probePort } from "#platform";
import { connect, type Endpoint } from "../client.ts";
import { newSecret, readOrEmpty, startDatabase, stopDatabase } from "./database.ts";
import { environmentOf } from "./environment.ts";
import { pythonIn } from "./install.ts";

const hostScript = path.join(import.meta.dirname, "host.py");
const startPatienceMs = 600_000;
const healthPatienceMs = 10_000;

export interface RunningHindsight {
  endpoint: Endpoint;
  /** Aborts, with the cause, when the process has ended. */
  ended: AbortSignal;
  isHealthy(): Promise<boolean>;
  stop(): Promise<void>;
}

/** An embedding model on disk. Vectors with the same key can be compared. */
export interface Model {
  key: string;
  dir: string;
}

export interface Setup {
  /** Holds its database, and so its copies of people's words. */
  dir: string;
  installDir: string;
  model: Model;
}

/** Starts Hindsight and its Postgres, and returns once it is healthy. If it throws, neither is left running. */
export async function startHindsight(setup: Setup, signal: AbortSignal): Promise<RunningHindsight> {
  await prepareFolder(setup);
  const running = await launch(setup).catch(async (error: unknown) => {
    await stopDatabase(setup.dir);
    throw error;
  });
  const givenUp = AbortSignal.any([signal, running.ended, AbortSignal.timeout(startPatienceMs)]);
  while (!givenUp.aborted) {
    if (await running.isHealthy()) return running;
    await sleep(250);
  }
  const cause = running.ended.aborted ? running.ended.reason : new WayfolkError("HINDSIGHT_TIMEOUT");
  await running.stop();
  throw cause;
}

export async function removeFolder(dir: string): Promise<void> {
  await stopDatabase(dir);
  await rm(dir, { recursive: true, force: true, maxRetries: 5 });
}

async function prepareFolder({ dir, model }: Setup): Promise<void> {
  const modelFile = path.join(dir, "model");
  // One model's vectors mean nothing to another. The worker finds the banks gone, and fills them again.
  if ((await readOrEmpty(modelFile)) !== model.key) await removeFolder(dir);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  await writeFile(modelFile, model.key);
  // Hindsight obeys the nearest such file, in any folder above.
  await writeFile(path.join(dir, ".env"), "");
}

async function launch({ dir, installDir, model }: Setup): Promise<RunningHindsight> {
  const database = await startDatabase(dir, installDir);
  const port = await probePort("127.0.0.1", 0);
  const endpoint = { url: `http://127.0.0.1:${port}`, key: newSecret() };
  const child = execa(pythonIn(installDir), ["-I", hostScript, String(database.pid)], {
    cwd: dir,
    env: await environmentOf({
      dir,
      modelDir: model.dir,
      databaseUrl: database.url,
      port,
      key: endpoint.key,
    }),
    extendEnv: false,
    stdio: ["pipe", "ignore", "pipe"],
    buffer: false,
    reject: false,
  });
  let lastOutput = "";
  let hasServed = false;
  child.stderr.setEncoding("utf8").on("data", (output: string) => {
    lastOutput = (lastOutput + output).slice(-400);
  });
  const ended = new AbortController();
  const exited = child.then(({ signal, exitCode }) => {
    // Once it has served, its output may quote a record, and an admin reads this.
    const complaint = hasServed || signal ? "" : lastOutput.trim().split("\n").at(-1);
    ended.abort(new WayfolkError("HINDSIGHT_ENDED", complaint || signal || `exit code ${exitCode}`));
  });

  return {
    endpoint,
    ended: ended.signal,
    async isHealthy() {
      const answer = await connect(endpoint, healthPatienceMs)
        .checkHealth()
        .catch(() => undefined);
      hasServed ||= answer !== undefined;
      return answer !== undefined;
    },
    async stop() {
      // All that it has is in its database, and an orderly exit takes longer than the worker is given.
      child.kill("SIGKILL");
      await exited;
      await stopDatabase(dir);
    },
  };
}
