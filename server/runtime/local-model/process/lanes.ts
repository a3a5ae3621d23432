import PQueue from "p-queue";

export type Lane = "chat" | "background";

const priorities = { chat: 2, interrupted: 1, background: 0 };

/** Runs one generation at a time. Chat interrupts background work, which is run again afterwards. */
export function createLanes() {
  // The queue is not given the signals: on an abort it would start the next task before this one had stopped.
  const queue = new PQueue({ concurrency: 1 });
  let backgroundTurn: AbortController | undefined;

  function enqueue<Result>(priority: number, signal: AbortSignal, task: () => Promise<Result>) {
    return queue.add(() => (signal.aborted ? Promise.reject(signal.reason) : task()), { priority });
  }

  return async function run<Result>(
    lane: Lane,
    signal: AbortSignal,
    task: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (lane === "chat") {
      backgroundTurn?.abort();
      return enqueue(priorities.chat, signal, () => task(signal));
    }
    for (let priority = priorities.background; ; priority = priorities.interrupted) {
      const turn = new AbortController();
      try {
        return await enqueue(priority, signal, () => {
          backgroundTurn = turn;
          return task(AbortSignal.any([signal, turn.signal]));
        });
      } catch (error) {
        if (signal.aborted || !turn.signal.aborted) throw error;
      }
    }
  };
}
