import { WayfolkError } from "#contracts/errors.ts";
import { fromNow, type MemoryCircle } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { CapReached } from "../../spending/cap-reached.ts";
import { consolidate } from "./consolidate.ts";

const mostRead = 40;
// A call is worth its instructions once this much has been said, or once the talk has ended.
const worthReading = 12;
const talkEndedMs = 10 * 60_000;
// If the worker dies or the model fails, the circle is due again after this.
const retryMs = 30 * 60_000;

/** Draws facts from what has been said, for users who are not in the middle of something. */
export async function consolidateDue(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  const { cognition, clock, log } = deps;
  while (!signal.aborted) {
    const circle = await cognition.claimDueCircle(fromNow(clock, retryMs));
    if (!circle) return;
    try {
      await cognition.releaseCircle(circle, await readOn(deps, circle, signal));
    } catch (error) {
      if (signal.aborted) await cognition.releaseCircle(circle, clock.now());
      else if (error instanceof CapReached) await cognition.releaseCircle(circle, error.resetsAt);
      // A model's failure is in the audit.
      else if (!(error instanceof WayfolkError)) log.error({ err: error }, "a consolidation failed");
    }
  }
}

/** Returns when the circle is next due. */
async function readOn(deps: RuntimeDeps, circle: MemoryCircle, signal: AbortSignal): Promise<Date | null> {
  const { cognition, clock } = deps;
  const unread = await cognition.readUnreviewed(circle.id, mostRead);
  const last = unread.at(-1);
  if (!last) return null;
  const saidAgoMs = clock.now().getTime() - last.at.getTime();
  if (unread.length < worthReading && saidAgoMs >= 0 && saidAgoMs < talkEndedMs) {
    return fromNow(clock, talkEndedMs - saidAgoMs);
  }
  // One conversation at a time, because each chooses who receives its text.
  const episodes = unread.filter(({ conversationId }) => conversationId === unread[0]?.conversationId);
  await consolidate(deps, circle, episodes, signal);
  return clock.now();
}
