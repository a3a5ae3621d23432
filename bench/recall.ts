import { percentile, rounded, timed } from "./support/measure.ts";
import { startMemoryBench } from "./support/memory-bench.ts";
import { proseWriter } from "./support/prose.ts";
import { turnsOf } from "./support/turns.ts";

const sizes = [10_000, 100_000];
const warmUpQuestions = 50;
const questions = 300;
/** As many as a turn asks for. */
const limit = 12;
const write = proseWriter("recall");

export async function run(): Promise<void> {
  const bench = await startMemoryBench();
  try {
    const circles = await Array.fromAsync(sizes, async (records) => ({
      records,
      ...(await bench.remember(turnsOf(write, records))),
      times: [] as number[],
    }));
    const embedder = await bench.catchUp();
    // In turn, so that the machine's moods fall on every circle alike. No question is asked twice.
    for (let round = 0; round < warmUpQuestions + questions; round++) {
      for (const { recall, times } of circles) {
        const [text, context] = [write.sentences(1, 2), write.sentences(1, 2)];
        times.push(
          await timed(async () => {
            if ((await recall(text, limit, context)).length < limit)
              throw new Error("Too little was recalled.");
          }),
        );
      }
    }
    const p95Of = (times: number[] = []) => percentile(times.slice(warmUpQuestions), 0.95);
    console.log(`\nRecall with the question's embedding, ms (${questions} questions; embedder: ${embedder})`);
    console.table(
      circles.map(({ records, times }) => ({
        records,
        "first, with loading": rounded(times[0] ?? 0),
        p50: percentile(times.slice(warmUpQuestions), 0.5),
        p95: p95Of(times),
        "p95 against 10,000": rounded(p95Of(times) / p95Of(circles[0]?.times), 2),
      })),
    );
  } finally {
    await bench.close();
  }
}
