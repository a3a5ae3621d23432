import { type Hook, Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { hookInView, hookUndone, withAwakeMemories } from "../sources.ts";

export type ReadHook = Hook & { awake: boolean; undone: boolean };

/** The soonest first. `condition` names the rows `h`. */
export async function readHooks(
  deps: RuntimeDeps,
  tx: Transaction,
  condition: Prisma.Sql,
): Promise<ReadHook[]> {
  const rows = await tx.$queryRaw<ReadHook[]>`
    SELECT h.*, ${hookInView} AS awake, ${hookUndone} AS undone FROM hooks h WHERE ${condition} ORDER BY h."dueAt", h.id`;
  const remembered = new Set(await withAwakeMemories(deps, tx, rows));
  return rows.map((row) => ({ ...row, awake: row.awake && remembered.has(row) }));
}

export async function readOpenHooks(deps: RuntimeDeps, tx: Transaction, userId: string): Promise<Hook[]> {
  const hooks = await readHooks(
    deps,
    tx,
    Prisma.sql`h."userId" = ${userId}::uuid AND h."wakeAt" IS NOT NULL`,
  );
  return hooks.filter(({ awake }) => awake);
}

/** Those of a life's hooks that have delivered since then. */
export const deliveredSince = (lifeId: string, since: Date) =>
  Prisma.sql`(h."lifeId" = ${lifeId}::uuid AND h."endedAt" >= ${since}::timestamptz AND h.state = 'completed')`;
