import { bestRecords } from "./best-records.ts";
import type { CircleIndex, IndexedRecord } from "./circle-index.ts";
import { matchDates } from "./match-dates.ts";
import { type MeaningMatches, matchMeaning } from "./match-meaning.ts";
import { matchWords, type WordMatches } from "./match-words.ts";
import type { Query } from "./read-question.ts";

/** One question put to one circle. */
export interface CircleSearch {
  index: CircleIndex;
  words: WordMatches;
  meaning: MeaningMatches | undefined;
  /** The best by words, by meaning and by date. */
  found: IndexedRecord[];
}

const maxPostings = 150_000;

export function searchCircle(index: CircleIndex, query: Query, vector: Int8Array | undefined): CircleSearch {
  const words = matchWords(index, query.terms, query.meanLength, maxPostings);
  const meaning = vector && matchMeaning(index.vectors, index.records.length, vector);
  const ways = [words.scores, meaning?.scores, matchDates(index, query, words.scores)];
  const found = ways.flatMap((scores) =>
    scores ? bestRecords(index, scores, query.foundEachWay, query.admits) : [],
  );
  return { index, words, meaning, found };
}
