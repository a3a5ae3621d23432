import { openBuiltInSubstrate } from "../server/cognition/substrates/built-in/index.ts";
import { connect } from "../server/cognition/substrates/hindsight/client.ts";
import type { Question } from "../server/cognition/substrates/substrate.ts";
import {
  chosenEndpointOf,
  hindsightOf,
  inspect,
  linkHindsightInto,
} from "../tests/real/support/hindsight.ts";
import { percentile, rounded, timed } from "./support/measure.ts";
import { startMemoryBench } from "./support/memory-bench.ts";
import { proseWriter } from "./support/prose.ts";
import { turnsOf } from "./support/turns.ts";

const records = 10_000;
const warmUpQuestions = 50;
const questions = 300;
/** As many as a turn asks of a substrate. */
const limit = 24;
/** Just enough for that many of these records. */
const leanTokens = 1000;
const write = proseWriter("recall");

type Bench = Awaited<ReturnType<typeof startMemoryBench>>;

/** Chooses the Hindsight that Wayfolk runs, and returns the seconds that it took to fill. */
async function fillHindsight({ instance, catchUp }: Bench): Promise<number> {
  await linkHindsightInto(instance.config.dataDir);
  const engine = (await instance.signUp("Admin", "admin")).api.memoryEngine;
  await engine.configure({ substrate: { kind: "supervised" } });
  for (;;) {
    const passMs = await timed(catchUp);
    const { hindsight } = await engine.status();
    if (hindsight?.state === "failed") throw new Error(JSON.stringify(hindsight.failure));
    if (hindsight?.state === "ready") return rounded(passMs / 1000);
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

export async function run(): Promise<void> {
  const bench = await startMemoryBench();
  const { platform, cognition } = bench.instance.wayfolk;
  const builtIn = openBuiltInSubstrate(platform);
  try {
    const circles = await cognition.findCircles((await bench.remember(turnsOf(write, records))).audiences);
    const embedder = await bench.catchUp();
    const fillSeconds = await fillHindsight(bench);
    const endpoint = await chosenEndpointOf(bench.instance);
    const [bank = ""] = await inspect(endpoint).banks();
    const bare = connect(endpoint, 60_000);
    const contenders = Object.entries({
      "built-in": builtIn.rank,
      "Hindsight, as Wayfolk asks it": hindsightOf(bench.instance).rank,
      "Hindsight, one bare request": ({ text, now }: Question) =>
        bare.recall(bank, { query: text, query_timestamp: now.toISOString(), max_tokens: leanTokens }),
    }).map(([name, rank]) => ({ name, rank, times: [] as number[] }));

    // All get the same question, and take turns at going first.
    for (let round = 0; round < warmUpQuestions + questions; round++) {
      const asked = { text: write.sentences(1, 2), context: write.sentences(1, 2) };
      const question = {
        ...asked,
        circles,
        now: platform.clock.now(),
        timeZone: "UTC",
        limit,
        exceptIds: [],
      };
      const first = round % contenders.length;
      for (const { name, rank, times } of [...contenders.slice(first), ...contenders.slice(0, first)]) {
        const ms = await timed(async () => {
          if ((await rank(question)).length < limit) throw new Error(`${name} found too little.`);
        });
        if (round >= warmUpQuestions) times.push(ms);
      }
    }

    console.log(
      `\nRanking ${records} records, ms (embedder: ${embedder}; Hindsight filled in ${fillSeconds} s)`,
    );
    const builtInP95 = percentile(contenders[0]?.times ?? [], 0.95);
    console.table(
      contenders.map(({ name, times }) => ({
        substrate: name,
        p50: percentile(times, 0.5),
        p95: percentile(times, 0.95),
        "p95 against built-in": rounded(percentile(times, 0.95) / builtInP95, 1),
      })),
    );
  } finally {
    await builtIn.close();
    await bench.close();
  }
}
