import { scratch } from "./scratch.ts";
import type { VectorTable } from "./vector-table.ts";

export interface MeaningMatches {
  /** The cosines of the nearest records, by slot. Zero for the rest. */
  scores: Float32Array;
  /** Undefined for a record that has no vector yet. */
  cosineAt(slot: number): number | undefined;
  /** How many deviations a cosine stands above what is usual in this circle. */
  deviationsOf(cosine: number): number;
  /** How much a record is like the rest of its circle, as small talk is. */
  typicalityAt(slot: number): number | undefined;
}

/** Unrelated texts seldom reach this. */
const leastCosine = 0.3;
/** What is taken as usual until a circle has enough records to say. */
const prior = { count: 16, mean: 0.15, deviation: 0.1 };

export function matchMeaning(vectors: VectorTable, slotCount: number, vector: Int8Array): MeaningMatches {
  const compare = vectors.similarityTo(vector);
  const known = scratch(Float32Array, slotCount);
  const cosineAt = (slot: number) => {
    const cosine = known[slot] || compare(slot);
    known[slot] = cosine ?? 0;
    return cosine;
  };
  const scores = scratch(Float32Array, slotCount);
  for (const slot of vectors.shortlist(vector)) {
    const cosine = cosineAt(slot) ?? 0;
    if (cosine >= leastCosine) scores[slot] = cosine;
  }

  const sample = vectors.sample();
  const usual = sample.map((slot) => cosineAt(slot) ?? 0);
  const averageOf = (values: number[], assumed: number) =>
    values.reduce((sum, value) => sum + value, assumed * prior.count) / (values.length + prior.count);
  const mean = averageOf(usual, prior.mean);
  const deviation = Math.sqrt(
    averageOf(
      usual.map((cosine) => (cosine - mean) ** 2),
      prior.deviation ** 2,
    ),
  );
  return {
    scores,
    cosineAt,
    deviationsOf: (cosine) => (cosine - mean) / deviation,
    typicalityAt: vectors.similarityTo(vectors.directionOf(sample)),
  };
}
