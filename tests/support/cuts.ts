import * as fc from "fast-check";

/** Places to cut something of any length. */
export const cuts = fc.array(fc.nat(), { maxLength: 12 });

export function cutAt<Whole extends string | Buffer>(whole: Whole, places: number[]) {
  const ends = [...places.map((place) => place % (whole.length + 1)), whole.length].sort((a, b) => a - b);
  return ends.map((end, index) => whole.slice(ends[index - 1] ?? 0, end) as Whole);
}
