import { stat } from "node:fs/promises";
import type { Account } from "#contracts/account.ts";
import { limits } from "#contracts/limits.ts";
import { fileTooLarge, type ImportedItem } from "#contracts/transfer.ts";
import type { RuntimeDeps } from "../deps.ts";
import { importCard } from "./cards/import-card.ts";
import type { ImportRequest } from "./import-file.ts";
import { importLorebook } from "./lorebooks/import-lorebook.ts";

export async function importCardOrLorebook(
  deps: RuntimeDeps,
  account: Account,
  { name, path, ...linking }: ImportRequest,
): Promise<ImportedItem[]> {
  if ((await stat(path)).size > limits.cardFileBytes) throw fileTooLarge();
  const read = await deps.formatThreads.run("read", path, name);
  return [
    await (read.kind === "card"
      ? importCard(deps, account, read)
      : importLorebook(deps, account, read, linking)),
  ];
}
