import { quantize } from "../embedder/quantize.ts";
import { scratch } from "./scratch.ts";

/** How many records are compared exactly, after a first cut by the signs of their vectors. */
const shortlistSize = 600;
const sampleSize = 128;

/** A circle's vectors by slot, in two flat arrays: a byte for each dimension, and a bit for its sign. */
export class VectorTable {
  #dimensions = 0;
  #values = new Int8Array();
  #signs = new Int32Array();
  /** Zero for a slot without a vector. */
  #norms = new Float32Array();

  get bytes(): number {
    return this.#values.byteLength + this.#signs.byteLength + this.#norms.byteLength;
  }

  set(slot: number, vector: Int8Array): void {
    this.#dimensions = vector.length;
    const signs = signsOf(vector);
    if (slot >= this.#norms.length) {
      const capacity = Math.ceil((slot + 16) * 1.2);
      this.#values = extended(this.#values, new Int8Array(capacity * vector.length));
      this.#signs = extended(this.#signs, new Int32Array(capacity * signs.length));
      this.#norms = extended(this.#norms, new Float32Array(capacity));
    }
    this.#values.set(vector, slot * vector.length);
    this.#signs.set(signs, slot * signs.length);
    this.#norms[slot] = Math.sqrt(dot(vector, vector, 0));
  }

  drop(slot: number): void {
    if (slot >= this.#norms.length) return;
    this.set(slot, new Int8Array(this.#dimensions));
  }

  clear(): void {
    [this.#values, this.#signs, this.#norms] = [new Int8Array(), new Int32Array(), new Float32Array()];
  }

  /** Gives a slot's cosine with the vector, or undefined if the slot has none. */
  similarityTo(vector: Int8Array): (slot: number) => number | undefined {
    const norm = Math.sqrt(dot(vector, vector, 0)) || 1;
    return (slot) => {
      const slotNorm = this.#norms[slot];
      return slotNorm ? dot(vector, this.#values, slot * vector.length) / (norm * slotNorm) : undefined;
    };
  }

  /** Some slots with vectors, evenly spread. */
  sample(): number[] {
    const stride = Math.ceil(this.#norms.length / sampleSize);
    return Array.from({ length: sampleSize }, (_, step) => step * stride).filter((slot) => this.#norms[slot]);
  }

  /** Where these slots' vectors point on average. */
  directionOf(slots: number[]): Int8Array {
    const sum = new Float32Array(this.#dimensions);
    for (const slot of slots) {
      const share = 1 / (this.#norms[slot] ?? 1);
      const vector = this.#values.subarray(slot * sum.length);
      for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0) * share;
    }
    return quantize(sum, sum.length || 1).bytes;
  }

  /** The slots whose signs agree best with the vector's. Comparing signs is some thirty times faster. */
  shortlist(vector: Int8Array): number[] {
    const [wanted, signs, norms] = [signsOf(vector), this.#signs, this.#norms];
    const words = wanted.length;
    const agreements = scratch(Int32Array, norms.length);
    const counts = new Uint32Array(vector.length + 2);
    for (let slot = 0; slot < norms.length; slot++) {
      if (norms[slot] === 0) continue;
      let agreement = vector.length + 1;
      for (let word = 0; word < words; word++)
        agreement -= countBits((wanted[word] ?? 0) ^ (signs[slot * words + word] ?? 0));
      agreements[slot] = agreement;
      counts[agreement] = (counts[agreement] ?? 0) + 1;
    }
    let least = counts.length;
    for (let taken = 0; least > 1 && taken < shortlistSize; ) taken += counts[--least] ?? 0;
    const slots: number[] = [];
    // Thousands of copies of one line tie, and the newest of them are enough.
    let tiesLeft = shortlistSize;
    for (let slot = norms.length - 1; slot >= 0; slot--) {
      const agreement = agreements[slot] ?? 0;
      if (agreement > least || (agreement === least && tiesLeft-- > 0)) slots.push(slot);
    }
    return slots;
  }
}

function extended<Values extends Int8Array | Int32Array | Float32Array>(old: Values, larger: Values): Values {
  larger.set(old);
  return larger;
}

function dot(vector: Int8Array, values: Int8Array, offset: number): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += (vector[at] ?? 0) * (values[offset + at] ?? 0);
  return sum;
}

function signsOf(vector: Int8Array): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  for (let at = 0; at < vector.length; at++)
    signs[at >> 5] = (signs[at >> 5] ?? 0) | (((vector[at] ?? 0) >>> 31) << (at & 31));
  return signs;
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
