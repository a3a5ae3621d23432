import * as z from "zod";

/** What a member may spend in a day on the instance's keys, until an admin chooses otherwise. */
export const startingCapTokens = 2_000_000;
export const mostCapTokens = 2_000_000_000;

/** Tokens a day. Null is no cap. */
export const capSchema = z.int().min(0).max(mostCapTokens).nullable();
export type Cap = z.infer<typeof capSchema>;

/** A member follows the instance's default unless they have a cap of their own. */
export const memberCapSchema = z.union([capSchema, z.literal("default")]);
export type MemberCap = z.infer<typeof memberCapSchema>;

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
