export const rounded = (value: number, digits = 0) => Number(value.toFixed(digits));

export function percentile(values: number[], share: number, digits = 1): number {
  const sorted = values.toSorted((one, other) => one - other);
  return rounded(sorted[Math.ceil(values.length * share) - 1] ?? Number.NaN, digits);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes the measurements one after another. */
export async function median(
  rounds: number,
  measure: (round: number) => Promise<number>,
  digits = 1,
): Promise<number> {
  return percentile(await Array.fromAsync({ length: rounds }, (_, round) => measure(round)), 0.5, digits);
}
