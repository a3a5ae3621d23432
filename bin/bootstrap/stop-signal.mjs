const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
const controller = new AbortController();

/** Aborts when the process is asked to stop during `deferStop`. Its reason is the signal's name. */
export const stopSignal = controller.signal;

/** @type {Promise<void>} */
const stopRequested = new Promise((resolve) => stopSignal.addEventListener("abort", () => resolve()));

/**
 * Runs work that has something to clean up: a signal aborts `stopSignal` instead of ending the process.
 * Repeats change nothing, because one Ctrl-C arrives from the terminal and again from each parent.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function deferStop(work) {
  /** @param {NodeJS.Signals} signal */
  const stop = (signal) => controller.abort(signal);
  for (const signal of signals) process.on(signal, stop);
  try {
    return await work();
  } finally {
    // Once stopping, the handlers stay: a late repeat must not cut the remaining clean-up short.
    if (!stopSignal.aborted) for (const signal of signals) process.off(signal, stop);
  }
}

/**
 * Stops waiting for work that cannot be cancelled.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function unlessStopped(work) {
  return Promise.race([work, stopRequested.then(() => Promise.reject(stopSignal.reason))]);
}
