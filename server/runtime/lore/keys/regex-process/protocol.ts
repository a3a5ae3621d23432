import { writeSync } from "node:fs";

/** One line to the process. A job names its text by place; one with no text asks only whether its key is slow. */
export interface Batch {
  texts: string[];
  jobs: [key: string, text: number | null][];
  allowanceMs: number;
}

/** One line back. The jobs after `offsets` were not run, or the first of them was `slow` and ended the process. */
export interface Answer {
  /** Where each job's match begins, or -1. */
  offsets: number[];
  spentMs: number;
  slow: boolean;
}

export const mostJobs = 2000;

/** What the two threads of the process share, by place in an Int32Array. `ticket` is odd while a job runs. */
export const slots = { busy: 0, ticket: 1, startMs: 2, done: 3, offsets: 4 };

/** Processor time, unlike time on the wall, does not blame a key for a busy machine. */
export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return Math.floor((user + system) / 1000);
}

export function spentMs(shared: Int32Array): number {
  return processorMs() - Atomics.load(shared, slots.startMs);
}

export function answer(shared: Int32Array, slow: boolean): void {
  const offsets = [...shared.subarray(slots.offsets, slots.offsets + Atomics.load(shared, slots.done))];
  writeSync(1, `${JSON.stringify({ offsets, spentMs: spentMs(shared), slow } satisfies Answer)}\n`);
}
