import type { Account } from "#contracts/account.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { readLorebook } from "../../lore/lorebook-store.ts";

export async function exportLorebook(deps: RuntimeDeps, account: Account, id: string) {
  const book = await readLorebook(deps, account, id);
  return {
    fileName: `${book.name}.json`,
    mediaType: "application/json",
    bytes: await deps.formatThreads.run("writeBook", book),
  };
}
