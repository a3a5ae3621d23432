import type { LoreTimers } from "#contracts/lore.ts";
import type { CompiledBook, Rule } from "./compile-book.ts";

export interface Timer {
  firedAt: number;
  phase: "sticky" | "cooldown";
}

/** The timers that still run at this length of the conversation. A cooldown begins when stickiness ends. */
export function runningTimers(
  books: CompiledBook[],
  timers: LoreTimers,
  chatLength: number,
): Map<Rule, Timer> {
  const running = new Map<Rule, Timer>();
  for (const [entryId, firedAt] of Object.entries(timers)) {
    const rule = books.find((book) => book.timed.has(entryId))?.timed.get(entryId);
    const elapsed = chatLength - firedAt;
    if (rule && elapsed > 0 && elapsed < rule.sticky + rule.cooldown) {
      running.set(rule, { firedAt, phase: elapsed < rule.sticky ? "sticky" : "cooldown" });
    }
  }
  return running;
}

/** Firing again does not extend a timer that is running. */
export function nextTimers(running: Map<Rule, Timer>, fired: Rule[], chatLength: number): LoreTimers {
  return Object.fromEntries([
    ...fired.filter((rule) => rule.book.timed.has(rule.id)).map((rule) => [rule.id, chatLength]),
    ...Array.from(running, ([rule, { firedAt }]) => [rule.id, firedAt]),
  ]);
}
