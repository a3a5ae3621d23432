import type { Account } from "#contracts/account.ts";
import { type Failure, WayfolkError } from "#contracts/errors.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { announce, inAccount, recordAudit } from "#platform";
import { requireAgent } from "../../agents/agents.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { inSight, insertLorebook, linkLorebook, readLorebook } from "../../lore/lorebook-store.ts";
import type { ImportRequest } from "../import-file.ts";
import type { BookImport } from "../read-library-file.ts";

export async function importLorebook(
  deps: RuntimeDeps,
  account: Account,
  read: BookImport,
  { agentHandle, privately }: Pick<ImportRequest, "agentHandle" | "privately">,
): Promise<ImportedItem> {
  const { db, clock } = deps;
  const { name, settings, entries, source, fingerprint } = read;
  const ownerId = account.id;
  const agent = agentHandle ? await requireAgent(deps, account, agentHandle) : undefined;
  const same = { ownerId, fingerprint, deletedAt: null };
  const exportedId = (await db.lorebook.count({ where: same }))
    ? undefined
    : await findExported(deps, account, read);

  return inAccount(db, ownerId, async (tx) => {
    let id = exportedId ?? (await tx.lorebook.findFirst({ where: same, select: { id: true } }))?.id;
    const duplicate = id !== undefined;
    if (id === undefined) {
      // A deleted copy may have been edited, so it stays deleted, and can still be restored.
      await tx.lorebook.updateMany({ where: { ownerId, fingerprint }, data: { fingerprint: null } });
      id = await insertLorebook(tx, clock, { ownerId, name, settings, entries, source, fingerprint });
      const payload = { name, entries: entries.length, fingerprint };
      await recordAudit(tx, clock, ownerId, {
        category: "governance",
        type: "lorebook.imported",
        causeId: id,
        payload,
      });
    }
    // A card gets the first book of the name that it asks for, and no later namesake.
    const waiting = await tx.agentCard.findMany({
      where: { ownerId, wantedBook: name },
      select: { agentId: true },
    });
    await tx.agentCard.updateMany({ where: { ownerId, wantedBook: name }, data: { wantedBook: null } });
    const agentIds = [...waiting.map(({ agentId }) => agentId), ...(agent ? [agent.id] : [])];
    if (
      privately &&
      (await tx.agentSnapshot.count({ where: { id: { in: agentIds }, ownerId, shared: true } }))
    ) {
      throw new WayfolkError("FORBIDDEN", "A token cannot add lore to a shared agent.");
    }
    for (const agentId of agentIds) await linkLorebook(tx, { agentId, bookId: id });
    if (duplicate && agentIds.length > 0)
      await announce(tx, clock, ownerId, [{ subject: "library", subjectId: id }]);

    const loreEntries = await tx.loreEntry.count({ where: { bookId: id, deletedAt: null } });
    const warnings = duplicate ? [] : warnOfSlowKeys(read.slowKeys);
    return { kind: "lorebook", id, loreEntries, duplicate, ...(warnings.length > 0 && { warnings }) };
  });
}

export function warnOfSlowKeys(keys: string[]): Failure[] {
  return keys.map((key) => ({ code: "LORE_KEY_SKIPPED", detail: key }));
}

/** The user's book whose export would be this very file. */
async function findExported(deps: RuntimeDeps, account: Account, { name, entries, fingerprint }: BookImport) {
  const alike = await deps.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM lorebooks book WHERE "ownerId" = ${account.id}::uuid AND ${inSight} AND (
      SELECT count(*) = ${entries.length}
        AND coalesce(bool_or(entry->>'content' = ${entries[0]?.entry.content ?? ""}), name = ${name})
      FROM lore_entries WHERE "bookId" = book.id AND "deletedAt" IS NULL)`;
  for (const { id } of alike) {
    if (entries.length === 0) return id;
    const book = await readLorebook(deps, account, id);
    if ((await deps.formatThreads.run("fingerprintBook", book)) === fingerprint) return id;
  }
  return undefined;
}
