import type { Account } from "#contracts/account.ts";
import type { JournalEntry, JournalFacts, JournalType } from "#contracts/life.ts";
import type { LifeRequest } from "#contracts/life-requests.ts";
import { plainWords } from "#contracts/plain-words.ts";
import { inAccount, type JournalRow, type Life, Prisma } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { findOwnLife } from "./access.ts";
import { announceLife } from "./journal.ts";
import { inView, withAwakeMemories } from "./sources.ts";

const pageSize = 30;
// Every glance asks for news, and must not read a whole journal to find none.
const newsWithin = 200;
const previewCharacters = 280;

/** The newest first. */
async function readEntries(deps: RuntimeDeps, life: Life, condition: Prisma.Sql) {
  const rows = await deps.db.$queryRaw<(JournalRow & { written: string | null })[]>`
    SELECT j.*, (SELECT left(text, 2000) FROM messages WHERE id = j."messageId") AS written FROM journal_entries j
    WHERE "lifeId" = ${life.id}::uuid AND ${condition} AND ${inView("j")} ORDER BY serial DESC LIMIT ${pageSize}`;
  const entries = (await withAwakeMemories(deps, deps.db, rows)).map(
    ({ id, at, type, text, why, facts, written, messageId, conversationId }): JournalEntry => ({
      ...(facts as JournalFacts),
      id,
      at: at.toISOString(),
      type: type as JournalType,
      text: written === null ? text : startOf(plainWords(written)),
      why,
      message: messageId && conversationId ? { id: messageId, conversationId } : null,
    }),
  );
  return { entries, nextCursor: rows[pageSize - 1]?.serial.toString() ?? null };
}

function startOf(text: string): string {
  const characters = [...text];
  return characters.slice(0, previewCharacters).join("") + (characters.length > previewCharacters ? "…" : "");
}

export async function readJournal(
  deps: RuntimeDeps,
  account: Account,
  request: LifeRequest,
  cursor?: string | null,
) {
  const life = await findOwnLife(deps.db, account, request);
  if (!life) return { entries: [], nextCursor: null };
  return readEntries(deps, life, cursor ? Prisma.sql`serial < ${cursor}::bigint` : Prisma.sql`true`);
}

/** What the agent did by itself since its user last looked. What they did or saw in a chat is no news. */
export async function readNews(deps: RuntimeDeps, life: Life | null): Promise<JournalEntry[]> {
  if (!life) return [];
  const unseen = Prisma.sql`at > ${life.seenAt}::timestamptz AND type <> 'rested' AND NOT facts ?| '{byUser,inChat}'
    AND serial > coalesce((
      SELECT serial FROM journal_entries WHERE "lifeId" = ${life.id}::uuid ORDER BY serial DESC OFFSET ${newsWithin} LIMIT 1
    ), 0)`;
  return (await readEntries(deps, life, unseen)).entries;
}

export async function readAway(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
): Promise<JournalEntry[]> {
  return readNews(deps, await findOwnLife(deps.db, account, { agentId, scope: "relationship" }));
}

export async function markSeen(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
  through: Date,
): Promise<void> {
  const life = await findOwnLife(deps.db, account, { agentId, scope: "relationship" });
  const seenAt = new Date(Math.min(through.getTime(), deps.clock.now().getTime()));
  if (!life) return;
  await inAccount(deps.db, account.id, async (tx) => {
    await tx.life.updateMany({ where: { id: life.id, seenAt: { lt: seenAt } }, data: { seenAt } });
    await announceLife(tx, deps.clock, life);
  });
}
