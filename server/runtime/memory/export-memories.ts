import type { Account } from "#contracts/account.ts";
import type { MemoryPage } from "#contracts/memory.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { ExportedFile } from "../transfer/export-item.ts";
import { requireRemembering } from "./access.ts";
import { storedViewOf } from "./setting.ts";
import { pageOf, viewRecords } from "./views.ts";

const limit = 200;

/** All that an agent remembers of the user, a JSON line for each record, the newest first. */
export async function exportMemories(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
): Promise<ExportedFile> {
  const { db, cognition } = deps;
  const reader = { userId: account.id, locale: account.locale ?? "en" };
  const { name } = storedViewOf(await requireRemembering(db, account, agentId), reader.locale);
  async function* lines(): AsyncGenerator<string> {
    let cursor: MemoryPage["nextCursor"] = null;
    do {
      const records = await cognition.browseOwn(
        { userId: account.id, agentId, shelf: "export" },
        { cursor, limit },
      );
      const page: MemoryPage = pageOf(await viewRecords(deps, reader, records), limit);
      const links = await db.memorySource.findMany({
        where: { memoryId: { in: page.memories.map(({ id }) => id) }, direct: true },
      });
      const sources = Map.groupBy(links, (link) => link.memoryId);
      for (const { own, ...memory } of page.memories) {
        yield `${JSON.stringify({ ...memory, sourceIds: sources.get(memory.id)?.map((link) => link.sourceId) ?? [] })}\n`;
      }
      cursor = page.nextCursor;
    } while (cursor);
  }
  return {
    fileName: `${name} memories.jsonl`,
    mediaType: "application/jsonl; charset=utf-8",
    content: lines(),
  };
}
