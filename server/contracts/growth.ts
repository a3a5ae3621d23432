export const growthTraits = ["manner", "values", "voice"] as const;
export type GrowthTrait = (typeof growthTraits)[number];

export const mostGrowthWords = 200;
export const mostGrowthDays = 365;

/** Which traits of a Soul may drift, how far and how often. With no traits, nothing does. */
export interface GrowthContract {
  traits: GrowthTrait[];
  /** How many words one step may add and remove, over all its traits. */
  words: number;
  /** The least time between two steps. */
  everyDays: number;
}

export const noGrowth: GrowthContract = { traits: [], words: 40, everyDays: 7 };

/** `path` is a trait, or a translation's, like `zh-CN.voice`. */
export interface TraitChange {
  path: string;
  from: string;
  to: string;
}

/** What came of a review. */
export type ReviewOutcome = "proposed" | "unchanged" | "noEvidence" | "rejected";
