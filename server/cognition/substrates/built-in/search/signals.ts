import type { IndexedRecord } from "./circle-index.ts";
import { turnsAround } from "./exchanges.ts";
import { dateMatchOf, speaksOfPeriod } from "./match-dates.ts";
import { coverageOf } from "./match-words.ts";
import { dayMs } from "./named-periods.ts";
import type { Query } from "./read-question.ts";
import type { CircleSearch } from "./search-circle.ts";

/** The best that any record reached, against which the others are measured. */
export interface Best {
  words: number;
  cosine: number;
}

export type Signals = ReturnType<typeof signalsOf>;

/** What speaks for or against a record, each mostly between zero and one. `weights.ts` says what they mean. */
export function signalsOf(record: IndexedRecord, search: CircleSearch, query: Query, best: Best) {
  const words = ({ slot }: IndexedRecord) => Math.min(1, (search.words.scores[slot] ?? 0) / best.words);
  // Words stand in for a vector that has not been made yet, so that a new record is not behind the old.
  const meaning = (one: IndexedRecord) => {
    const cosine = search.meaning?.cosineAt(one.slot);
    return cosine === undefined ? words(one) : Math.min(1, Math.max(0, cosine) / best.cosine);
  };
  const coverage = (records: IndexedRecord[]) =>
    coverageOf(
      records.reduce((held, { slot }) => held | (search.words.held[slot] ?? 0), 0),
      query.terms,
    );

  const near = turnsAround(record, -2, 2);
  const before = near.filter(({ depth }) => depth < record.depth);
  const previous = before.filter(({ depth }) => depth === record.depth - 1);
  // A fact stands for the whole exchange that it was drawn from.
  const [asker] = record.isFact ? [record] : previous.filter(({ asks }) => asks);
  const cosine = search.meaning?.cosineAt(record.slot);
  const { subject } = query;
  const isOfSubject = record.isFact
    ? record.terms.some(({ text }) => subject?.terms.includes(text))
    : record.speakerName === subject?.name;
  const introduced = record.terms.filter(({ postings }) => (postings[0] ?? 0) >> 2 === record.slot);

  return {
    words: words(record),
    meaning: meaning(record),
    standsOut: cosine === undefined ? words(record) : (search.meaning?.deviationsOf(cosine) ?? 0) / 4,
    typical: search.meaning?.typicalityAt(record.slot) ?? 0.5,
    answersWords: asker ? words(asker) : 0,
    answersMeaning: asker ? meaning(asker) : 0,
    wordsAround: near.reduce((sum, one) => sum + (one === record ? 0 : words(one)), 0) / 4,
    bestWordsNear: Math.max(...near.map(words)),
    bestMeaningNear: Math.max(...near.map(meaning)),
    coverageWithPrevious: coverage([...previous, record]),
    coverageOfExchange: coverage(turnsAround(record, -8, 8)),
    addedCoverage: coverage([...before, record]) - coverage(before),
    subject: Number(isOfSubject),
    date: dateMatchOf(record, query),
    speaksOfPeriod: Number(speaksOfPeriod(record, query)),
    tellsWhen: Number(query.asksWhen && record.days.length > 0),
    recent: Math.exp(-Math.max(0, query.nowMs - record.atMs) / (30 * dayMs)),
    fact: record.isFact ? meaning(record) : 0,
    novelty: Math.log1p(Math.min(10, introduced.length)),
    rarity: rarityOf(record, search.index.size),
    length: Math.log(
      Math.min(2, Math.max(0.25, (search.index.lengths[record.slot] ?? 0) / query.meanLength)),
    ),
    opens: Number(before.length < 2),
    endsAsking: Number(record.endsAsking),
    speaksOfSelf: Number(record.speaksOfSelf),
  };
}

function rarityOf({ terms }: IndexedRecord, circleSize: number): number {
  const sum = terms.reduce((total, { holders }) => total + Math.log(circleSize / holders), 0);
  return sum / (terms.length + 3) / Math.log(circleSize + 1);
}
