import { v7 as newId } from "uuid";
import type { JournalFacts, JournalType } from "#contracts/life.ts";
import { announce, type Clock, insertRow, type Life, type Transaction } from "#platform";
import { noSources, type Sources } from "./sources.ts";

export interface NewEntry {
  type: JournalType;
  text?: string;
  why?: string;
  facts?: JournalFacts;
  sources?: Sources;
  messageId?: string;
  conversationId?: string | null;
  personaId?: string | null;
}

export function announceLife(
  tx: Transaction,
  clock: Clock,
  { userId, agentId }: Pick<Life, "userId" | "agentId">,
) {
  return announce(tx, clock, userId, [{ subject: "life", subjectId: agentId }]);
}

/** The caller holds the account's lock, and announces the change. */
export async function writeEntry(tx: Transaction, at: Date, lifeId: string, entry: NewEntry): Promise<void> {
  const { text = "", why = "", facts = {}, sources: { messageIds, memoryIds } = noSources, ...rest } = entry;
  const row = { ...rest, id: newId(), lifeId, at, text, why, facts, messageIds, memoryIds };
  await insertRow(tx, "journal_entries", row);
}

/** For a trouble that every look would find again. Returns whether it was news. */
export async function writeOnceSince(
  tx: Transaction,
  since: Date,
  at: Date,
  lifeId: string,
  entry: NewEntry,
) {
  const latest = await tx.journalEntry.findMany({ where: { lifeId }, orderBy: { serial: "desc" }, take: 20 });
  const codeOf = (facts: unknown) => (facts as JournalFacts | undefined)?.failure?.code;
  const told = latest.some(
    (row) => row.at >= since && row.type === entry.type && codeOf(row.facts) === codeOf(entry.facts),
  );
  if (!told) await writeEntry(tx, at, lifeId, entry);
  return !told;
}

/** For a user who erases what is remembered of them. Reminders that they asked for stay. The caller holds the account's lock. */
export async function eraseJournals(
  tx: Transaction,
  clock: Clock,
  userId: string,
  agentId?: string,
): Promise<void> {
  const life = { userId, agentId, scope: "relationship" } as const;
  await tx.journalEntry.deleteMany({ where: { life } });
  await tx.hook.updateMany({
    where: { life, OR: [{ asked: false }, { wakeAt: null }] },
    data: { reason: "" },
  });
  await announceLife(tx, clock, { userId, agentId: agentId ?? userId });
}
