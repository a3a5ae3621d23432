import type { Question } from "../../substrate.ts";
import type { CircleIndex, IndexedRecord } from "./circle-index.ts";
import { turnsAround } from "./exchanges.ts";
import { readQuestion } from "./read-question.ts";
import { resetScratch } from "./scratch.ts";
import { type CircleSearch, searchCircle } from "./search-circle.ts";
import { type Candidate, followLeads, hopSignalsOf } from "./second-hop.ts";
import { signalsOf } from "./signals.ts";
import { hopWeights, weigh, weights } from "./weights.ts";

/** Gathers a few hundred candidates, each for a reason, and then weighs them with care. */
export function rankRecords(indexes: CircleIndex[], question: Question, vector?: Int8Array): string[] {
  resetScratch();
  const query = readQuestion(indexes, question);
  const searches = indexes.map((index) => searchCircle(index, query, vector));
  const highest = (least: number, measure: (search: CircleSearch, slot: number) => number | undefined) =>
    Math.max(
      least,
      ...searches.flatMap((search) => search.found.map(({ slot }) => measure(search, slot) ?? 0)),
    );
  const best = {
    words: highest(Number.EPSILON, ({ words }, slot) => words.scores[slot]),
    cosine: highest(0.3, ({ meaning }, slot) => meaning?.cosineAt(slot)),
  };

  const candidates = new Map<IndexedRecord, Candidate>();
  function consider(record: IndexedRecord, search: CircleSearch): void {
    if (candidates.has(record) || !query.admits(record)) return;
    candidates.set(record, { record, search, score: weigh(signalsOf(record, search, query, best), weights) });
  }
  const bestFirst = () =>
    [...candidates.values()].sort(
      (one, other) => other.score - one.score || other.record.seq - one.record.seq,
    );

  for (const search of searches)
    for (const record of search.found.flatMap((found) => turnsAround(found, -2, 2))) consider(record, search);
  const leads = followLeads(bestFirst(), query);
  for (const { linked, search } of leads) for (const record of linked) consider(record, search);
  for (const candidate of candidates.values())
    candidate.score += weigh(hopSignalsOf(candidate, leads, query), hopWeights);

  return bestFirst()
    .slice(0, question.limit)
    .map(({ record }) => record.id);
}
