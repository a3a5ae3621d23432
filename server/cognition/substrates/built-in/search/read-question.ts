import { keywordsOf, searchTermsOf } from "../../../keywords.ts";
import type { Question } from "../../substrate.ts";
import type { CircleIndex, IndexedRecord } from "./circle-index.ts";
import { gistOf } from "./gist.ts";
import { offsetMsOf, type Period, periodsNamedIn } from "./named-periods.ts";
import { addressesSomeone, asksWhen } from "./wording.ts";

export interface QueryTerm {
  text: string;
  /** Its rarity, lessened if it stands outside the gist. */
  weight: number;
}

export interface Query {
  /** The weightiest first. */
  terms: QueryTerm[];
  /** The one speaker whom the question is about, if there is one. */
  subject: { name: string; terms: string[] } | undefined;
  periods: Period[];
  asksWhen: boolean;
  nowMs: number;
  offsetMs: number;
  meanLength: number;
  /** How many candidates each way of searching gives. */
  foundEachWay: number;
  admits(record: IndexedRecord): boolean;
  rarityOf(term: string): number;
}

const shares = { context: 0.15, aside: 0.3, gist: 1 };
const maxTerms = 64;

export function readQuestion(indexes: CircleIndex[], question: Question): Query {
  const total = (count: (index: CircleIndex) => number) =>
    indexes.reduce((sum, index) => sum + count(index), 0);
  const size = total((index) => index.size);
  const holdersOf = (term: string) => total((index) => index.terms.get(term)?.holders ?? 0);
  const rarityOf = (term: string) => Math.log((size + 1) / (holdersOf(term) + 0.5));
  const gist = gistOf(question);

  const shareOfTerm = new Map<string, number>();
  for (const term of searchTermsOf(question.context.slice(-2000))) shareOfTerm.set(term, shares.context);
  for (const term of searchTermsOf(question.text)) shareOfTerm.set(term, shares.aside);
  for (const term of searchTermsOf(gist)) shareOfTerm.set(term, shares.gist);

  const named = [...new Set(indexes.flatMap((index) => [...index.speakerNames]))]
    .map((name) => ({
      name,
      terms: keywordsOf(name).filter((term) => shareOfTerm.get(term) === shares.gist),
    }))
    .filter(({ terms }) => terms.length > 0);
  // In a chat a speaker's name stands mostly in what the other says to them.
  const nameTerms = named.flatMap(({ terms }) => terms);
  if (shareOfTerm.size > nameTerms.length) for (const term of nameTerms) shareOfTerm.delete(term);

  const admits = admissionOf(indexes, question);
  // The message that asks is a record too, and its own rare words must not crowd out those that others share.
  const isFindable = (term: string) =>
    indexes.some(({ terms, records }) =>
      terms.get(term)?.postings.some((posting) => {
        const record = records[posting >> 2];
        return record && admits(record);
      }),
    );
  const terms = [...shareOfTerm]
    .filter(([text]) => isFindable(text))
    .map(([text, share]) => ({ text, weight: share * rarityOf(text) }))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, maxTerms);

  const offsetMs = offsetMsOf(question.now, question.timeZone);
  return {
    terms,
    // "Mira, where do I live?" is not about Mira.
    subject: named.length === 1 && !addressesSomeone(gist) ? named[0] : undefined,
    periods: periodsNamedIn(gist, question.now, offsetMs),
    asksWhen: asksWhen(gist),
    nowMs: question.now.getTime(),
    offsetMs,
    meanLength: total((index) => index.totalLength) / size,
    foundEachWay: Math.max(40, question.limit),
    admits,
    rarityOf,
  };
}

function admissionOf(indexes: CircleIndex[], { exceptIds, exceptFrom }: Question): Query["admits"] {
  const tried = new Set(exceptIds);
  const inView = exceptFrom ? indexes.map(({ threads }) => threads.get(exceptFrom.conversationId)) : [];
  return ({ id, thread, depth }) =>
    !tried.has(id) && !(exceptFrom && thread && depth >= exceptFrom.depth && inView.includes(thread));
}
