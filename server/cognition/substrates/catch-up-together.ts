import { type Clock, sleep } from "#platform";
import type { Substrate } from "./substrate.ts";

const pauseMs = 2000;

/**
 * Returns when all are idle at once. Until then each goes on taking its turns, so that a model's download holds up
 * no deletion from Hindsight, and a silent Hindsight no embedding.
 */
export async function catchUpTogether(
  clock: Clock,
  substrates: Pick<Substrate, "catchUp">[],
  signal: AbortSignal,
) {
  const idle = new AbortController();
  const ended = AbortSignal.any([signal, idle.signal]);
  let busy = 0;
  const outcomes = await Promise.allSettled(
    substrates.map(async (substrate) => {
      while (!ended.aborted) {
        busy++;
        await substrate.catchUp(signal).finally(() => --busy === 0 && idle.abort());
        await sleep(clock, pauseMs, ended);
      }
    }),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
