import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { LoadedLocalModel } from "#contracts/local-model.ts";
import type { Logger } from "#platform";
import { type Endpoint, findLoadedElsewhere, postNotice } from "./loaded-notice.ts";
import { type ModelProcess, startModelProcess } from "./start-model-process.ts";

export interface SupervisorDeps {
  log: Logger;
  runtimeDir: string;
  noticeFile: string;
  idleMs: number;
  /** Resolves a model reference to its file, once everything needed to load it is in place. */
  locate(model: string, signal: AbortSignal): Promise<string>;
}

interface Resident {
  model: string;
  contextTokens: number;
  process: ModelProcess;
  loaded: LoadedLocalModel | null;
  isBusy: boolean;
  handedOutAt: number;
}

// A caller that was just given the address has this long to send its request before a swap.
const claimMs = 1000;

/** Keeps at most one model in memory: started on demand, swapped between replies, stopped when idle. */
export function createSupervisor({ log, runtimeDir, noticeFile, idleMs, locate }: SupervisorDeps) {
  const changes = new PQueue({ concurrency: 1 });
  const closing = new AbortController();
  let resident: Resident | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  async function stop(): Promise<void> {
    const stopping = resident;
    resident = undefined;
    clearTimeout(idleTimer);
    await stopping?.process.stop();
  }

  function restartIdleTimer(): void {
    clearTimeout(idleTimer);
    if (resident && !resident.isBusy) idleTimer = setTimeout(stop, idleMs).unref();
  }

  async function swapTo(model: string, contextTokens: number, signal: AbortSignal): Promise<Resident> {
    const modelPath = await locate(model, closing.signal);
    while (resident && (resident.isBusy || performance.now() - resident.handedOutAt < claimMs)) {
      await sleep(100, undefined, { signal });
    }
    await stop();
    signal.throwIfAborted();

    const process = startModelProcess(log, { runtimeDir, modelPath, contextTokens }, (isBusy) => {
      started.isBusy = isBusy;
      if (resident === started) restartIdleTimer();
    });
    const started: Resident = { model, contextTokens, process, loaded: null, isBusy: false, handedOutAt: 0 };
    resident = started;
    void process.exited.then(() => (resident === started ? stop() : undefined));
    return started;
  }

  async function acquire(model: string, contextTokens: number, signal: AbortSignal): Promise<Endpoint> {
    signal.throwIfAborted();
    restartIdleTimer();
    if (resident && !(await resident.process.isAlive())) await stop();
    const own = resident?.model === model && resident.contextTokens === contextTokens ? resident : undefined;
    const borrowed = !own && (await findLoadedElsewhere(noticeFile, { model, contextTokens }));
    if (borrowed) return borrowed;
    const serving = own ?? (await swapTo(model, contextTokens, signal));
    const { baseUrl, gpu } = await serving.process.ready.catch(async (error: unknown) => {
      await stop();
      throw error;
    });
    const endpoint = { baseUrl, apiKey: serving.process.apiKey };
    if (!serving.loaded) await postNotice(noticeFile, { model, contextTokens, ...endpoint });
    serving.loaded = { model, contextTokens, gpu, pid: serving.process.pid };
    serving.handedOutAt = performance.now();
    restartIdleTimer();
    return endpoint;
  }

  return {
    loaded: () => resident?.loaded ?? null,

    /** An abort releases the caller at once. A load that has begun goes on, for the next caller. */
    async endpoint(model: string, contextTokens: number, callerSignal?: AbortSignal): Promise<Endpoint> {
      const signal = AbortSignal.any(callerSignal ? [callerSignal, closing.signal] : [closing.signal]);
      signal.throwIfAborted();
      const { promise, resolve, reject } = Promise.withResolvers<Endpoint>();
      const giveUp = () => reject(signal.reason);
      signal.addEventListener("abort", giveUp);
      changes.add(() => acquire(model, contextTokens, signal)).then(resolve, reject);
      return promise.finally(() => signal.removeEventListener("abort", giveUp));
    },

    async unload(model: string): Promise<void> {
      if (resident?.model === model) await stop();
    },

    async close(): Promise<void> {
      closing.abort();
      await stop();
      await changes.onIdle();
    },
  };
}
