// Feeds a file of conversations through memory's write and recall paths. docs/recall.md describes the file.
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { rounded } from "./support/measure.ts";
import { startMemoryBench } from "./support/memory-bench.ts";

const limit = 10;
const said = z.object({ id: z.string(), at: z.string(), text: z.string() });
const fileSchema = z.object({
  conversations: z.array(
    z.object({
      turns: z.array(said.extend({ speaker: z.string() })),
      questions: z.array(said.extend({ evidence: z.array(z.string()).optional() })),
    }),
  ),
});

const { positionals, values } = parseArgs({ allowPositionals: true, options: { ranks: { type: "string" } } });
if (!positionals[0]) {
  console.error("Usage: npm run -s bench:memory -- FILE [--ranks OUT.json]");
  process.exit(1);
}
// npm runs a script in the project's folder, wherever it was typed.
const asTyped = (file: string) => path.resolve(process.env.INIT_CWD ?? ".", file);
const { conversations } = fileSchema.parse(JSON.parse(await readFile(asTyped(positionals[0]), "utf8")));

const ranks = new Map<string, string[]>();
const bench = await startMemoryBench();
try {
  const { clock } = bench.instance;
  const memories = await Array.fromAsync(conversations, ({ turns }) => bench.remember(turns));
  console.log(`embedder: ${await bench.catchUp()}`);
  for (const [index, { turns, questions }] of conversations.entries()) {
    for (const { id, text, at } of questions) {
      clock.advance(Date.parse(at) - clock.now().getTime());
      const records = (await memories[index]?.recall(text, limit)) ?? [];
      ranks.set(id, records.flatMap(({ depth }) => turns[depth ?? -1]?.id ?? []).slice(0, limit));
    }
  }
} finally {
  await bench.close();
}
if (values.ranks) await writeFile(asTyped(values.ranks), JSON.stringify(Object.fromEntries(ranks)));

const shares = conversations
  .flatMap(({ questions }) => questions)
  .flatMap(({ id, evidence = [] }) =>
    evidence.length > 0
      ? evidence.filter((turn) => ranks.get(id)?.includes(turn)).length / evidence.length
      : [],
  );
if (shares.length > 0) {
  const recall = (100 * shares.reduce((sum, share) => sum + share)) / shares.length;
  console.log(`recall@${limit}: ${rounded(recall, 1)} over ${shares.length} questions`);
}
