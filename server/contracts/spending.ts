import * as z from "zod";

/** What a member may spend in a day on the instance's keys, until an admin chooses otherwise. */
export const startingCapTokens = 2_000_000;

/** Tokens a day. Null is no cap. */
export const capSchema = z.int().min(0).max(2_000_000_000).nullable();
export type Cap = z.infer<typeof capSchema>;
