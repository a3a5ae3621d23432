import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";
import type { GpuKind } from "#contracts/local-model.ts";
import type { Logger } from "#platform";
import type { LoadOrder, ProcessOrder, ProcessReport } from "./process/messages.ts";

export interface ModelProcess {
  pid: number;
  apiKey: string;
  ready: Promise<{ baseUrl: string; gpu: GpuKind | null }>;
  exited: Promise<void>;
  /** Asks the process, because a crash closes its port well before its exit is reported. One call at a time. */
  isAlive(): Promise<boolean>;
  stop(): Promise<void>;
}

const entryPoint = path.join(import.meta.dirname, "process", "main.ts");

export function startModelProcess(
  log: Logger,
  load: Omit<LoadOrder, "apiKey">,
  onActivity: (isBusy: boolean) => void,
): ModelProcess {
  // Inherited flags such as --watch or --inspect would misfire in the child.
  const execArgv = process.execArgv.filter((flag) => flag === "--experimental-strip-types");
  const child = fork(entryPoint, { execArgv, stdio: ["ignore", "ignore", "pipe", "ipc"] });
  const apiKey = randomBytes(24).toString("base64url");
  const ready = Promise.withResolvers<Awaited<ModelProcess["ready"]>>();
  const exited = Promise.withResolvers<void>();
  const fail = (detail: string) => ready.reject(new WayfolkError("LOCAL_MODEL_LOAD_FAILED", detail));
  // A failed send means the process is gone, which its close reports.
  const send = (order: ProcessOrder) => child.send(order, () => {});
  let answerPing = (_isAlive: boolean) => {};
  let hasExited = false;
  let isStopping = false;
  let lastOutput = "";

  child.stderr?.setEncoding("utf8").on("data", (output: string) => {
    lastOutput = (lastOutput + output).slice(-2000);
    log.debug({ output }, "built-in model");
  });
  child.on("message", (report: ProcessReport) => {
    if (report.type === "activity") onActivity(report.isBusy);
    else if (report.type === "ready") ready.resolve({ baseUrl: report.baseUrl, gpu: report.gpu });
    else if (report.type === "pong") answerPing(true);
    else fail(report.detail);
  });
  child.on("error", (error) => fail(error.message));
  child.on("close", (code, signal) => {
    if (!isStopping) log.warn({ code, signal, lastOutput }, "the built-in model's process ended");
    const hint = signal === "SIGKILL" && !isStopping ? " The machine may be out of memory." : "";
    fail(`Its process ended with ${signal ?? `code ${code}`}.${hint}`);
    hasExited = true;
    answerPing(false);
    exited.resolve();
  });
  // By message, because other users of the machine can read a command line.
  send({ type: "load", ...load, apiKey });

  return {
    pid: child.pid ?? 0,
    apiKey,
    ready: ready.promise,
    exited: exited.promise,
    async isAlive() {
      if (hasExited) return false;
      send({ type: "ping" });
      return new Promise((resolve) => {
        answerPing = resolve;
      });
    },
    stop() {
      isStopping = true;
      // It has nothing to save, and an orderly exit waits for native work to finish.
      child.kill("SIGKILL");
      return exited.promise;
    },
  };
}
