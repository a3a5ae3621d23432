// Runs the benchmarks that are named, or all of them, one at a time.
const benchmarks = ["start", "turn", "prefix", "lore", "import", "agents", "recall", "remembering", "life"];
/** Run only when named, because it needs Python and a long install. */
const optional = ["hindsight"];
const known = [...benchmarks, ...optional];

const named = process.argv.slice(2);
const unknown = named.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are ${known.join(", ")}.`);
  process.exit(1);
}
for (const name of named.length > 0 ? named : benchmarks) {
  const { run } = await import(`./${name}.ts`);
  await run();
}
