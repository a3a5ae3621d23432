import type { Account } from "#contracts/account.ts";
import { type Failure, WayfolkError } from "#contracts/errors.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { announce, inAccount, recordAudit, type Transaction } from "#platform";
import { requireAgent } from "../../agents/agents.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { keysOf } from "../../lore/engine/compile-book.ts";
import { findSlowKeys } from "../../lore/keys/slow-keys.ts";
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
  if (privately && agent?.shared && agent.ownerId === ownerId) {
    throw new WayfolkError("FORBIDDEN", "A token cannot add lore to a shared agent.");
  }
  const same = { ownerId, fingerprint, deletedAt: null };
  const exportedId = (await db.lorebook.count({ where: same }))
    ? undefined
    : await findExported(deps, account, read);

  const item = await inAccount(db, ownerId, async (tx) => {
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
    } else {
      await tx.lorebook.updateMany({
        where: { id, NOT: [{ name }, { otherNames: { has: name } }] },
        data: { otherNames: { push: name } },
      });
    }
    const agentIds = [...(await claimWaitingCards(tx, ownerId, name)), ...(agent ? [agent.id] : [])];
    for (const agentId of agentIds) await linkLorebook(tx, { agentId, bookId: id });
    if (duplicate && agentIds.length > 0)
      await announce(tx, clock, ownerId, [{ subject: "library", subjectId: id }]);

    const loreEntries = await tx.loreEntry.count({ where: { bookId: id, deletedAt: null } });
    return { kind: "lorebook", id, loreEntries, duplicate } as const;
  });
  const warnings = item.duplicate ? [] : await warnOfSlowKeys(entries);
  return { ...item, ...(warnings.length > 0 && { warnings }) };
}

/**
 * The agents whose cards ask for a book of this name. They get the first, and no later namesake. A shared agent is
 * passed over, because a mere name must not show a book to every member.
 */
async function claimWaitingCards(tx: Transaction, ownerId: string, name: string): Promise<string[]> {
  const cards = await tx.$queryRaw<{ agentId: string }[]>`
    UPDATE agent_cards SET "wantedBook" = NULL
    WHERE "ownerId" = ${ownerId}::uuid AND "wantedBook" = ${name}
      AND NOT EXISTS (SELECT FROM agent_snapshots WHERE id = "agentId" AND shared)
    RETURNING "agentId"`;
  return cards.map(({ agentId }) => agentId);
}

export async function warnOfSlowKeys(entries: BookImport["entries"]): Promise<Failure[]> {
  const keys = await findSlowKeys(entries.flatMap(({ entry }) => keysOf(entry)));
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
