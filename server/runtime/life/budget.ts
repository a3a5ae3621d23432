import type { Situation, Upcoming } from "./situation.ts";

/** The most that a call may read and write, in tokens. */
export const allowances = {
  turn: { promptTokens: 3000, replyTokens: 700 },
  message: { promptTokens: 1600, replyTokens: 500 },
} as const;

/** No prompt is shorter, so below this much room none is put together. */
export const leastCallTokens = 600;

// The model's tokenizer is not ours. Until its provider has said how they compare, this much is added.
const leastRatio = 1.25;
const ratioMargin = 1.1;

export function reservationFor(
  call: { promptTokens: number; replyTokens: number },
  tokenRatio: number,
): number {
  return Math.ceil(call.promptTokens * Math.max(leastRatio, tokenRatio * ratioMargin)) + call.replyTokens;
}

export const costOfHooks = (hooks: Pick<Upcoming, "tokenRatio">[]) =>
  hooks.reduce((sum, { tokenRatio }) => sum + reservationFor(allowances.message, tokenRatio), 0);

/** What is kept for the hooks that fall due before the day ends, so that musing cannot starve a promise. */
export function setAside({ upcoming, today, life }: Situation, exceptHookId?: string) {
  const due = upcoming.filter(({ id, dueAt }) => id !== exceptHookId && dueAt < today.end);
  return { life: costOfHooks(due.filter(({ lifeId }) => lifeId === life.id)), user: costOfHooks(due) };
}

/** How many tokens are left today under both budgets. */
export function roomToday({ life, preferences, spent }: Situation, kept = { life: 0, user: 0 }): number {
  return Math.min(
    life.dailyTokens - spent.life - kept.life,
    preferences.dailyTokens - spent.user - kept.user,
  );
}
