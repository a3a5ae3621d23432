import type { Life } from "#platform";
import type { Situation } from "./situation.ts";

/** In tokens. A prompt is cut down to what the day has left, but not below its least. */
const allowances = {
  /** A hook's message, which is plain prose. */
  message: { leastPrompt: 800, mostPrompt: 1600, reply: 500 },
  turn: { leastPrompt: 1200, mostPrompt: 3000, reply: 700 },
} as const;
export type CallKind = keyof typeof allowances;

// The model's tokenizer is not ours. Until its provider has said how they compare, this much is added.
const leastRatio = 1.25;
const ratioMargin = 1.1;

const safeRatio = (tokenRatio: number) => Math.max(leastRatio, tokenRatio * ratioMargin);

/** The most that a provider is expected to count for a prompt of so many of our tokens. */
export const mostCounted = (promptTokens: number, tokenRatio: number) =>
  Math.ceil(promptTokens * safeRatio(tokenRatio));

/** What a life has learnt of its model. */
export type Appetite = Pick<Life, "tokenRatio" | "replyScale">;

export const usualAppetite: Appetite = { tokenRatio: 1, replyScale: 1 };

/** What a call reserves out of so much room, and how long its prompt may then be. Null when that is too short. */
export function reserve(kind: CallKind, { tokenRatio, replyScale }: Appetite, roomTokens = Infinity) {
  const { leastPrompt, mostPrompt, reply } = allowances[kind];
  const replyTokens = reply * replyScale;
  const promptTokens = Math.min(mostPrompt, Math.floor((roomTokens - replyTokens) / safeRatio(tokenRatio)));
  const tokens = mostCounted(promptTokens, tokenRatio) + replyTokens;
  return promptTokens < leastPrompt ? null : { promptTokens, replyTokens, tokens };
}

export const costOfHooks = (hooks: Appetite[]) =>
  hooks.reduce((sum, hook) => sum + (reserve("message", hook)?.tokens ?? 0), 0);

export type SetAside = Situation["spent"];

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
