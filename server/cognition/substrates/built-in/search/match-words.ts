import type { CircleIndex } from "./circle-index.ts";
import type { QueryTerm } from "./read-question.ts";
import { scratch } from "./scratch.ts";

export interface WordMatches {
  /** BM25, by slot. */
  scores: Float32Array;
  /** By slot, a bit for each of the first 32 terms that the record holds. */
  held: Int32Array;
}

const saturation = 1.2;
const lengthEffect = 0.3;

/** Terms come weightiest first, so those past `maxPostings` would have said little. */
export function matchWords(
  index: CircleIndex,
  terms: QueryTerm[],
  meanLength: number,
  maxPostings: number,
): WordMatches {
  const { lengths } = index;
  const scores = scratch(Float32Array, lengths.length);
  const held = scratch(Int32Array, lengths.length);
  let postingsRead = 0;
  for (const [place, { text, weight }] of terms.entries()) {
    if (postingsRead > maxPostings) break;
    const postings = index.terms.get(text)?.postings ?? [];
    const bit = place < 32 ? 1 << place : 0;
    postingsRead += postings.length;
    for (const posting of postings) {
      const slot = posting >> 2;
      const count = (posting & 3) + 1;
      const length = lengths[slot];
      if (!length) continue;
      const damping = saturation * (1 - lengthEffect + (lengthEffect * length) / meanLength);
      scores[slot] = (scores[slot] ?? 0) + (weight * count * (saturation + 1)) / (count + damping);
      held[slot] = (held[slot] ?? 0) | bit;
    }
  }
  return { scores, held };
}

/** The share of the terms' weight that is in those whose bits are set. */
export function coverageOf(held: number, terms: QueryTerm[]): number {
  if (held === 0) return 0;
  let [covered, all] = [0, 0];
  for (let place = 0; place < Math.min(32, terms.length); place++) {
    const weight = terms[place]?.weight ?? 0;
    all += weight;
    if (held & (1 << place)) covered += weight;
  }
  return covered / all;
}
