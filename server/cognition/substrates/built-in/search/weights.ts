// A record's score is a weighted sum. docs/recall.md says how the weights were fitted, and how well they carry over.
import type { HopSignals } from "./second-hop.ts";
import type { Signals } from "./signals.ts";

export const weights: Signals = {
  // Its own likeness to the question.
  words: 0.5,
  meaning: 0.9,
  standsOut: 2,
  // The turn before it asked the same, so it is the answer.
  answersWords: 1.4,
  answersMeaning: 0.4,
  // The talk around it is on the subject, and it is what brings the subject up.
  wordsAround: 0.8,
  bestWordsNear: 1.2,
  bestMeaningNear: 1.4,
  coverageWithPrevious: 0.8,
  coverageOfExchange: 0.8,
  addedCoverage: 1,
  // Who and when.
  subject: 2.6,
  date: 3,
  speaksOfPeriod: 0.9,
  tellsWhen: 1.2,
  recent: 0.2,
  // Whatever is asked, news is worth more than small talk.
  fact: 3.5,
  typical: -2.5,
  novelty: 0.4,
  rarity: 1.5,
  length: -0.6,
  opens: 0.6,
  endsAsking: -0.8,
  speaksOfSelf: 0.4,
};

export const hopWeights: HopSignals = {
  lead: 4.2,
  link: 1.5,
  linkCoverage: 2.4,
  nearLead: 4.5,
  nearLink: 4.5,
  // Within one exchange, people echo each other's words without adding anything.
  linkInExchange: -4.3,
  // It holds the words of the question that the lead lacks.
  completesLead: 2.3,
};

export function weigh<Name extends string>(signals: Record<Name, number>, by: Record<Name, number>): number {
  let score = 0;
  for (const name in by) score += signals[name] * by[name];
  return score;
}
