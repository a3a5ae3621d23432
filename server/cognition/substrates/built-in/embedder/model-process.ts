import { fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";
import type { Platform } from "#platform";
import { runtimeDirIn } from "./install-runtime.ts";
import type { ModelOnDisk } from "./notice.ts";
import type { EmbedOrder } from "./process/main.ts";

const entryPoint = path.join(import.meta.dirname, "process", "main.ts");
const idleMs = 15 * 60_000;

export type ModelProcess = ReturnType<typeof openModelProcess>;

/** Runs one embedding model at a time in a child process, which starts when needed and stops when idle. */
export function openModelProcess({ config, clock }: Platform, priority: "normal" | "low") {
  let running: (ReturnType<typeof start> & { key: string }) | undefined;
  let cancelIdleStop = () => {};
  let isClosed = false;

  async function stop(): Promise<void> {
    cancelIdleStop();
    const stopping = running;
    running = undefined;
    await stopping?.stop();
  }

  return {
    async embed({ key, dir }: ModelOnDisk, order: EmbedOrder): Promise<Int8Array> {
      if (isClosed) throw new Error("The embedder has been closed.");
      if (running?.key !== key || running.hasEnded()) {
        void stop();
        running = { key, ...start([runtimeDirIn(config.dataDir), dir], priority) };
      }
      cancelIdleStop();
      cancelIdleStop = clock.after(idleMs, stop);
      return running.embed(order);
    },
    close(): Promise<void> {
      isClosed = true;
      return stop();
    },
  };
}

function start(args: string[], priority: "normal" | "low") {
  // Inherited flags such as --watch or --inspect would misfire in the child.
  const execArgv = process.execArgv.filter((flag) => flag === "--experimental-strip-types");
  const child = fork(entryPoint, args, {
    execArgv,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  if (priority === "low" && child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const waiting: PromiseWithResolvers<Int8Array>[] = [];
  const ended = Promise.withResolvers<void>();
  let hasEnded = false;
  let lastOutput = "";

  function end(cause: string): void {
    hasEnded = true;
    for (const { reject } of waiting.splice(0)) reject(new WayfolkError("EMBEDDER_FAILED", cause));
    ended.resolve();
  }
  child.stderr?.setEncoding("utf8").on("data", (output: string) => {
    lastOutput = (lastOutput + output).slice(-400);
  });
  child.on("message", (vector: Int8Array) => waiting.shift()?.resolve(vector));
  child.on("error", (error) => end(error.message));
  child.on("close", (code, signal) =>
    end(lastOutput.trim() || `Its process ended with ${signal ?? `code ${code}`}.`),
  );

  return {
    hasEnded: () => hasEnded,
    embed(order: EmbedOrder): Promise<Int8Array> {
      const answer = Promise.withResolvers<Int8Array>();
      waiting.push(answer);
      // A failed send means the process is gone, which its close reports.
      child.send(order, () => {});
      return answer.promise;
    },
    stop(): Promise<void> {
      child.kill("SIGKILL");
      return ended.promise;
    },
  };
}
