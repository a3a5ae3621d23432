import { v7 as newId } from "uuid";
import type { LoggedAction } from "#contracts/governance.ts";
import type { NoticeContent } from "#contracts/notice.ts";
import { lockAccounts, recordAudit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import type { Mandate } from "./mandate.ts";
import { type Concerned, tellUsers } from "./tell-users.ts";
import { readUserNames } from "./user-names.ts";

export interface Act {
  type: NoticeContent["type"];
  reason: string;
  /** Each record with the user who is to be told of it. */
  records: Concerned[];
  /** The messages that still say what was invalidated. */
  messageIds?: string[];
}

const limit = 50;

/** Logs what a moderator did, audits it and tells the users. The caller holds all their locks. */
export async function logAction({ clock }: RuntimeDeps, tx: Transaction, { account }: Mandate, act: Act) {
  const { type, reason, records, messageIds = [] } = act;
  const id = newId();
  const memoryIds = [...new Set(records.map((record) => record.id))];
  const userIds = [...new Set(records.map(({ userId }) => userId))];
  await tx.moderatorAction.create({
    data: { id, moderatorId: account.id, type, reason, memoryIds, userIds, messageIds, at: clock.now() },
  });
  for (const chainId of new Set([account.id, ...userIds])) {
    const payload = { moderatorId: account.id, reason, count: memoryIds.length };
    await recordAudit(tx, clock, chainId, { category: "governance", type, causeId: id, payload });
  }
  await tellUsers(tx, clock, { type, reason, moderatorName: account.name }, records);
  return id;
}

/** One transaction for a step and its entry in the log. */
export function act(
  deps: RuntimeDeps,
  mandate: Mandate,
  deed: Act,
  step?: (tx: Transaction) => Promise<unknown>,
) {
  const userIds = new Set([mandate.account.id, ...deed.records.map(({ userId }) => userId)]);
  return deps.db.$transaction(async (tx) => {
    await lockAccounts(tx, userIds);
    await step?.(tx);
    await logAction(deps, tx, mandate, deed);
  });
}

/** The newest first. A world's moderator sees their own. */
export async function listActions(
  { db }: RuntimeDeps,
  { account, worldIds }: Mandate,
  cursor?: string | null,
) {
  const rows = await db.moderatorAction.findMany({
    where: { moderatorId: worldIds && account.id, id: { lt: cursor ?? undefined } },
    orderBy: { id: "desc" },
    take: limit,
  });
  const [names, standing] = await Promise.all([
    readUserNames(
      db,
      rows.flatMap((row) => [row.moderatorId, ...row.userIds]),
    ),
    db.$queryRaw<{ id: string }[]>`
      SELECT id FROM standing_messages WHERE id = ANY(${rows.flatMap((row) => row.messageIds)}::uuid[])`,
  ]);
  const standingIds = new Set(standing.map(({ id }) => id));
  const actions = rows.map(
    (row): LoggedAction => ({
      id: row.id,
      type: row.type as LoggedAction["type"],
      reason: row.reason,
      at: row.at.toISOString(),
      moderatorName: names.get(row.moderatorId) ?? "",
      userNames: worldIds ? [] : row.userIds.map((id) => names.get(id) ?? ""),
      memoryId: row.memoryIds[0] ?? null,
      memoryCount: row.memoryIds.length,
      standingMessageCount: row.messageIds.filter((id) => standingIds.has(id)).length,
    }),
  );
  return { actions, nextCursor: rows[limit - 1]?.id ?? null };
}
