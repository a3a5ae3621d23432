/** What a member may spend in a day on the instance's keys, until an admin chooses otherwise. */
export const startingCapTokens = 2_000_000;
export const mostCapTokens = 2_000_000_000;

/** Tokens a day. Null is no cap. */
export type Cap = number | null;

/** A member follows the instance's default unless they have a cap of their own. */
export type MemberCap = Cap | "default";

export const usageDays = 30;

export interface Spent {
  tokens: number;
  /** Of the calls whose route had prices. */
  usd: number;
}

export interface SpentByTrack {
  chat: Spent;
  life: Spent;
}
