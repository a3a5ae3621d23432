import { gathered, type Hook, Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { hookInView, hookUndone, withAwakeMemories } from "../sources.ts";

export type ReadHook = Hook & { awake: boolean; undone: boolean };

const hookColumns = Prisma.sql`h.*, ${hookInView} AS awake, ${hookUndone} AS undone`;

async function checkMemories(deps: RuntimeDeps, tx: Transaction, rows: ReadHook[]): Promise<ReadHook[]> {
  const remembered = new Set(await withAwakeMemories(deps, tx, rows));
  return rows.map((row) => ({ ...row, awake: row.awake && remembered.has(row) }));
}

/** The soonest first. `condition` names the rows `h`. */
export async function readHooks(
  deps: RuntimeDeps,
  tx: Transaction,
  condition: Prisma.Sql,
): Promise<ReadHook[]> {
  return checkMemories(
    deps,
    tx,
    await tx.$queryRaw`SELECT ${hookColumns} FROM hooks h WHERE ${condition} ORDER BY h."dueAt", h.id`,
  );
}

export async function readOpenHooks(deps: RuntimeDeps, tx: Transaction, userId: string): Promise<Hook[]> {
  const hooks = await readHooks(
    deps,
    tx,
    Prisma.sql`h."userId" = ${userId}::uuid AND h."wakeAt" IS NOT NULL`,
  );
  return hooks.filter(({ awake }) => awake);
}

interface Lately {
  id: string | null;
  lifeId: string;
  since: Date;
}

const findLately = gathered<Lately, ReadHook>(
  'id uuid, "lifeId" uuid, since timestamptz',
  Prisma.sql`
    SELECT n, ${hookColumns} FROM given, LATERAL (
      SELECT * FROM hooks WHERE id = given.id AND state <> 'completed'
      UNION ALL
      SELECT * FROM hooks WHERE "lifeId" = given."lifeId" AND "endedAt" >= given.since AND state = 'completed'
    ) h`,
);

/** One hook, and those of its life that have delivered since then. */
export async function readWithDelivered(
  deps: RuntimeDeps,
  tx: Transaction,
  wanted: Lately,
): Promise<ReadHook[]> {
  return checkMemories(deps, tx, await findLately(tx, wanted));
}
