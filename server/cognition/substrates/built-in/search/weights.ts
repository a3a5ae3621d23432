// A record's score is a weighted sum. docs/recall.md says how the weights were fitted, and how well they carry over.
import type { HopSignals } from "./second-hop.ts";
import type { Signals } from "./signals.ts";

export const weights: Signals = {
  // Its own likeness to the question.
  words: 0.6,
  meaning: 0.9,
  standsOut: 1.9,
  // The turn before it asked the same, so it is the answer.
  answersWords: 1.3,
  answersMeaning: 0.4,
  // The talk around it is on the subject, and it is what brings the subject up.
  wordsAround: 1.3,
  bestWordsNear: 1.3,
  bestMeaningNear: 1.5,
  coverageWithPrevious: 1,
  coverageOfExchange: 0.9,
  addedCoverage: 1.1,
  // Who and when.
  subject: 2.7,
  date: 2.7,
  speaksOfPeriod: 1.3,
  tellsWhen: 0.8,
  recent: 0.3,
  // Whatever is asked, news is worth more than small talk.
  fact: 3.5,
  typical: -2.4,
  novelty: 0.4,
  rarity: 1.8,
  length: -0.8,
  opens: 0.7,
  endsAsking: -0.9,
  speaksOfSelf: 0.4,
};

export const hopWeights: HopSignals = {
  lead: 2.8,
  link: 1.8,
  linkCoverage: 2.2,
  nearLead: 3.5,
  nearLink: 4.1,
  // Within one exchange, people echo each other's words without adding anything.
  linkInExchange: -4.6,
  // It holds the words of the question that the lead lacks.
  completesLead: 2,
};

export function weigh<Name extends string>(signals: Record<Name, number>, by: Record<Name, number>): number {
  let score = 0;
  for (const name in by) score += signals[name] * by[name];
  return score;
}
