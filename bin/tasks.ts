// The npm scripts other than the `wayfolk` command itself.
import { WayfolkError } from "#contracts/errors.ts";
import { type CommandLine, nodeCommand, run } from "./bootstrap/run.mjs";
import { buildPages } from "./prepare/build-pages.ts";
import { generateClients } from "./prepare/generate-clients.ts";
import { toolCommand } from "./prepare/tool-command.ts";

interface Task {
  needsPages?: boolean;
  commands: (args: string[]) => CommandLine[];
}

const productFolders = ["app", "bin", "components", "i18n", "prisma", "server", "workers"];
const vitest = (project: string) => (args: string[]) => [
  toolCommand("vitest", "run", `--project=${project}`, ...args),
];

const tasks: Record<string, Task> = {
  build: { needsPages: true, commands: () => [] },
  test: { commands: vitest("default") },
  "test:process": { needsPages: true, commands: vitest("process") },
  "test:real": { commands: vitest("real") },
  "test:long": { commands: vitest("long") },
  "test:e2e": { needsPages: true, commands: (args) => [toolCommand("playwright", "test", ...args)] },
  bench: { needsPages: true, commands: (args) => [nodeCommand("bench/all.ts", ...args)] },
  "bench:life": { needsPages: true, commands: () => [nodeCommand("bench/all.ts", "life")] },
  "bench:memory": { commands: (args) => [nodeCommand("bench/memory.ts", ...args)] },
  lint: {
    commands: (args) => [toolCommand("biome", "check", ...args), toolCommand("depcruise", ...productFolders)],
  },
  format: { commands: (args) => [toolCommand("biome", "check", "--write", ...args)] },
  typecheck: { commands: (args) => [toolCommand("tsc", ...args)] },
  migration: {
    // Prisma's schema engine is imported as WebAssembly, which Node still warns of.
    commands: (args) => [
      nodeCommand("--disable-warning=ExperimentalWarning", "bin/write-migration.ts", ...args),
    ],
  },
};

export async function main(): Promise<void> {
  const [name = "", ...args] = process.argv.slice(2);
  const task = tasks[name];
  if (!task) throw new WayfolkError("BAD_INPUT", `The tasks are ${Object.keys(tasks).join(", ")}.`);
  await generateClients();
  if (task.needsPages) await buildPages();
  for (const command of task.commands(args)) {
    process.exitCode = await run(command);
    if (process.exitCode !== 0) return;
  }
}
