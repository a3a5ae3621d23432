import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { Backoff } from "#platform";
import { checkoutDir, inCheckout } from "../bootstrap/paths.mjs";
import { report } from "../bootstrap/report.mjs";
import { heapFlags } from "../heap-flags.ts";

const stopGraceMs = 6000;

/** Keeps one of the server's processes running, and starts it again when it ends unasked. */
export class SupervisedProcess {
  /** Settles with the first run: a process that cannot start even once is an error, not a crash to retry. */
  readonly ready: Promise<void>;
  readonly #title: string;
  readonly #entry: string;
  readonly #environment: () => NodeJS.ProcessEnv;
  readonly #firstRun = Promise.withResolvers<void>();
  readonly #backoff = new Backoff(250, 30_000);
  #run: { child: ChildProcess; serving: boolean } | undefined;
  #ending: Promise<void> = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;
  #hasServed = false;
  #stopped = false;

  constructor(title: string, entry: string, environment: () => NodeJS.ProcessEnv) {
    this.#title = title;
    this.#entry = entry;
    this.#environment = environment;
    this.ready = this.#firstRun.promise;
    this.#start();
  }

  async restart(): Promise<void> {
    await this.#end();
    this.#backoff.reset();
    if (!this.#stopped && !this.#run) this.#start();
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#end();
  }

  #start(): void {
    const env = this.#environment();
    const child = fork(inCheckout(this.#entry), {
      cwd: checkoutDir,
      env,
      execArgv: heapFlags,
      // Logs and warnings use standard error. The rest is Next's commentary, which only a developer needs.
      stdio: ["ignore", env.NODE_ENV === "development" ? 2 : "ignore", 2, "ipc"],
    });
    const run = { child, serving: false };
    const startedAt = Date.now();
    this.#run = run;
    child.on("message", (message) => {
      if (message !== "ready") return;
      run.serving = this.#hasServed = true;
      this.#firstRun.resolve();
    });
    const onEnd = (cause: string) => this.#run === run && this.#recover(cause, Date.now() - startedAt);
    child.on("error", (error) => onEnd(error.message));
    child.on("exit", (code, signal) => onEnd(signal ?? `exit code ${code}`));
  }

  #recover(cause: string, livedMs: number): void {
    this.#run = undefined;
    if (!this.#hasServed) {
      this.#firstRun.reject(new Error(`The ${this.#title} ended before it was ready (${cause}).`));
      return;
    }
    // Reported after the wait, because Ctrl-C may end a child just before the launcher hears of it.
    this.#retry = setTimeout(() => {
      report(`The ${this.#title} ended (${cause}). Starting it again…`);
      this.#start();
    }, this.#backoff.next(livedMs));
  }

  #end(): Promise<void> {
    clearTimeout(this.#retry);
    if (this.#run) this.#ending = endProcess(this.#run.child, this.#run.serving);
    this.#run = undefined;
    return this.#ending;
  }
}

async function endProcess(child: ChildProcess, serving: boolean): Promise<void> {
  const exited = once(child, "exit");
  // Closing the channel is the one graceful stop that Windows has too.
  if (serving && child.connected) child.disconnect();
  else child.kill();
  const force = setTimeout(() => child.kill("SIGKILL"), stopGraceMs);
  await exited.finally(() => clearTimeout(force));
}
