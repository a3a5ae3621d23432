import path from "node:path";
import { WayfolkError } from "#contracts/errors.ts";
import { Backoff, type HindsightPhase, type Platform, sleep } from "#platform";
import { noFailure, noteFailure, updateServer } from "../servers.ts";
import { installDirIn, installHindsight, isInstalled } from "./install.ts";
import { type Model, type RunningHindsight, removeFolder, startHindsight } from "./start-hindsight.ts";

interface Wanted {
  id: string;
  model: Model;
}

const checkEveryMs = 5000;
const missedChecksAllowed = 2;

/** Keeps at most one Hindsight running, and tells every process through its row where it is and how it fares. */
export function openSupervisor(platform: Platform) {
  const { config, clock, secrets, log } = platform;
  const installDir = installDirIn(config.dataDir);
  const dirOf = (id: string) => path.join(config.dataDir, "hindsight", "servers", id);
  let kept: (Wanted & { stopping: AbortController; done: Promise<void> }) | undefined;

  const enter = (id: string, phase: HindsightPhase) =>
    updateServer(platform, id, { phase, url: null, sealedKey: null, ...noFailure });

  /** Returns when it is to stop, and throws when it fails. */
  async function watch(running: RunningHindsight, signal: AbortSignal): Promise<void> {
    for (let missed = 0; missed <= missedChecksAllowed; ) {
      await sleep(clock, checkEveryMs, AbortSignal.any([signal, running.ended]));
      if (signal.aborted) return;
      running.ended.throwIfAborted();
      missed = (await running.isHealthy()) ? 0 : missed + 1;
    }
    throw new WayfolkError("HINDSIGHT_TIMEOUT");
  }

  async function runOnce({ id, model }: Wanted, signal: AbortSignal): Promise<void> {
    if (!isInstalled(installDir)) await enter(id, "installing");
    await installHindsight(installDir, signal);
    await enter(id, "starting");
    const running = await startHindsight({ dir: dirOf(id), installDir, model }, signal);
    try {
      const { url, key = "" } = running.endpoint;
      await updateServer(platform, id, { phase: "running", url, sealedKey: secrets.seal(key), ...noFailure });
      await watch(running, signal);
    } finally {
      await Promise.allSettled([enter(id, "waiting")]);
      await running.stop();
    }
  }

  async function run({ id, model }: Wanted, signal: AbortSignal): Promise<void> {
    const backoff = new Backoff(1000, 600_000);
    while (!signal.aborted) {
      const startedAt = clock.now().getTime();
      await runOnce({ id, model }, signal).catch(async (error: unknown) => {
        if (signal.aborted) return;
        const delayMs = backoff.next(isInstalled(installDir) ? clock.now().getTime() - startedAt : 0);
        await noteFailure(platform, { id, failure: null }, error).catch((err: unknown) =>
          log.warn({ err }, "could not record Hindsight's failure"),
        );
        await sleep(clock, delayMs, signal);
      });
    }
  }

  return {
    /** Makes this server the one that runs, or none. It does not wait for the start. */
    async keep(wanted: Wanted | undefined): Promise<void> {
      if (kept?.id === wanted?.id && kept?.model.key === wanted?.model.key) return;
      kept?.stopping.abort();
      await kept?.done;
      kept = undefined;
      if (!wanted) return;
      // A worker that was killed has left an address at which nothing answers.
      await enter(wanted.id, "waiting");
      const stopping = new AbortController();
      kept = { ...wanted, stopping, done: run(wanted, stopping.signal) };
    },
    discard: (id: string) => removeFolder(dirOf(id)),
  };
}
