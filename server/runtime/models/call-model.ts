import { sleep } from "#platform";
import type { HearOutput, ModelDeps, ModelFinish, ModelRequest, Route } from "./model-call.ts";
import { ModelError } from "./model-error.ts";
import { streamOnce } from "./stream-once.ts";

const backoffMs = [500, 2000];
// Someone is watching. Past this, an error with a Retry button serves them better than a spinner.
const longestWaitMs = 10_000;

/** Calls a route, and tries again after a passing refusal as long as no output has been handed on. */
export async function callModel(
  deps: ModelDeps,
  route: Route,
  request: ModelRequest,
  hear: HearOutput,
): Promise<ModelFinish> {
  let heard = false;
  for (let attempt = 0; ; attempt++) {
    try {
      return await streamOnce(deps, route, request, (channel, text) => {
        heard = true;
        hear(channel, text);
      });
    } catch (error) {
      const retry = !heard && !request.once && error instanceof ModelError ? error.retry : undefined;
      const backoff = backoffMs[attempt];
      if (!retry || backoff === undefined || (retry.afterMs ?? 0) > longestWaitMs) throw error;
      await sleep(deps.clock, retry.afterMs ?? backoff, request.signal);
      request.signal.throwIfAborted();
    }
  }
}
