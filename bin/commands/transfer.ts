import { createWriteStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { describeFailure, toFailure } from "#contracts/errors.ts";
import { type FoundFile, fileNameOf, ImportedCards, planImport } from "#contracts/import-plan.ts";
import { type ExportFormat, exportFormats } from "#contracts/transfer.ts";
import { codeOf, messageOf, report } from "../bootstrap/report.mjs";
import { stopSignal } from "../bootstrap/stop-signal.mjs";
import { slowHeapGrowth } from "../heap-flags.ts";
import { withInstance } from "../instance.ts";

export function registerTransferCommands(program: Command): void {
  program
    .command("import <paths...>")
    .description("import cards, lorebooks and chats, from files or folders")
    .requiredOption("--user <name>", "the account that they go to")
    .option("--agent <handle>", "the agent that a lorebook or a chat goes to")
    .action(importPaths);
  program
    .command("export <handle-or-id>")
    .description("export an agent, a lorebook or a conversation")
    .requiredOption("--user <name>", "the account that it belongs to")
    .addOption(
      new Option("--format <format>", "by default json, or jsonl for a conversation").choices(exportFormats),
    )
    .option("--out <file>", "without it, the file goes to standard output")
    .action(exportOne);
}

function reportFailure(file: string, error: unknown): void {
  stopSignal.throwIfAborted();
  const hint = toFailure(error).code.startsWith("CHAT_AGENT_") ? " Name the agent with --agent HANDLE." : "";
  report(
    `${file}: ${codeOf(error) === "ENOENT" ? "There is no such file or folder." : messageOf(error)}${hint}`,
  );
  process.exitCode = 1;
}

async function importPaths(paths: string[], options: { user: string; agent?: string }): Promise<void> {
  const found: FileOnDisk[][] = [];
  for (const given of paths)
    await filesAt(given).then(
      (files) => found.push(files),
      (error) => reportFailure(given, error),
    );
  const files = planImport(found.flat());
  const skipped = found.flat().length - files.length;
  if (skipped > 0) report(`Files left alone, as they are not cards, lorebooks or chats: ${skipped}.`);
  if (files.length === 0) throw new Error("There is nothing to import.");

  await withInstance(async ({ accounts, runtime }) => {
    const account = await accounts.getAccountByName(options.user);
    setFlagsFromString(slowHeapGrowth);
    const cards = new ImportedCards();
    for (const file of files) {
      try {
        const items = await runtime.transfer.importFile(account, {
          name: fileNameOf(file.path),
          path: file.onDisk,
          agentHandle: options.agent ?? cards.handleFor(file.path),
          signal: stopSignal,
        });
        cards.add(file.path, items);
        for (const { duplicate, warnings = [], ...item } of items) {
          console.log(JSON.stringify(item));
          if (duplicate) report(`${file.onDisk}: This was imported before.`);
          for (const warning of warnings) report(`${file.onDisk}: ${describeFailure(warning)}`);
        }
      } catch (error) {
        reportFailure(file.onDisk, error);
      }
    }
  });
}

type FileOnDisk = FoundFile & { onDisk: string };

async function filesAt(given: string): Promise<FileOnDisk[]> {
  const asFound = (onDisk: string, inFolder: boolean) => ({
    onDisk,
    inFolder,
    path: path.resolve(onDisk).replaceAll(path.sep, "/"),
  });
  if (!(await stat(given)).isDirectory()) return [asFound(given, false)];
  const entries = await readdir(given, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort()
    .map((file) => asFound(file, true));
}

function exportOne(
  handleOrId: string,
  { user, format, out }: { user: string; format?: ExportFormat; out?: string },
) {
  return withInstance(async ({ accounts, runtime }) => {
    const account = await accounts.getAccountByName(user);
    const { content } = await runtime.transfer.exportItem(account, handleOrId, format);
    await pipeline(content, out ? createWriteStream(out) : process.stdout, { end: out !== undefined });
  });
}
