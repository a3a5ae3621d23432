import { isDeepStrictEqual } from "node:util";
import { toFailure } from "#contracts/errors.ts";
import type {
  LocalModelJob,
  LocalModelProgress,
  LocalModelSource,
  PreparedLocalModel,
} from "#contracts/local-model.ts";
import { type Logger, toWayfolkError, type Watcher } from "#platform";

/** Runs one preparation at a time in the background, and remembers how the last one ended. */
export function createJobRunner(log: Logger) {
  let job: LocalModelJob | null = null;
  let canceling = new AbortController();
  let settled = Promise.resolve();

  function cancel(): Promise<void> {
    canceling.abort();
    job = null;
    return settled;
  }

  /** Replaces the running job, unless that is for the same source. */
  function start(source: LocalModelSource, work: (watcher: Watcher) => Promise<PreparedLocalModel>): void {
    if (job?.state === "running" && isDeepStrictEqual(job.source, source)) return;
    const previous = cancel();
    canceling = new AbortController();
    const { signal } = canceling;
    const publish = (next: LocalModelJob) => {
      if (!signal.aborted) job = next;
    };
    let progress: LocalModelProgress = { phase: "installing", doneBytes: 0, totalBytes: 0 };
    const report = (next: LocalModelProgress) => {
      progress = next;
      publish({ source, state: "running", ...progress });
    };

    report(progress);
    settled = previous.then(async () => {
      try {
        signal.throwIfAborted();
        publish({ source, state: "done", ...(await work({ signal, report })) });
      } catch (error) {
        if (!signal.aborted) log.warn({ err: error, source }, "a built-in model could not be prepared");
        const failure = toFailure(toWayfolkError(error, "LOCAL_MODEL_DOWNLOAD_FAILED"));
        publish({ source, state: "failed", failure, ...progress });
      }
    });
  }

  return { current: () => job, start, cancel };
}
