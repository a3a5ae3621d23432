// A round trip costs more than most writes do, so those that a transaction asks for at once travel as one statement.
import { Prisma } from "../generated/client.ts";
import type { Database, Transaction } from "./client.ts";

/** Named parts of a WITH clause, each with a RETURNING. A later one may read an earlier one by its name. */
type Steps = Record<string, Prisma.Sql>;
type Counts = Record<string, number>;

const gathering = new WeakMap<Transaction, { steps: Steps; counts: Promise<Counts> }>();

/**
 * Returns how many rows each step wrote. Writes that are awaited together do not see each other, and must not change
 * the same row unless under the same name, which puts the later one in the next statement.
 */
export function write<Name extends string>(
  tx: Transaction,
  steps: Record<Name, Prisma.Sql>,
): Promise<Record<Name, number>> {
  // Outside a transaction, writers have nothing to do with each other.
  if ((tx as Partial<Database>).$connect) return send(tx, steps) as Promise<Record<Name, number>>;
  let batch = gathering.get(tx);
  if (!batch || Object.keys(steps).some((name) => name in (batch?.steps ?? {}))) {
    const gathered: Steps = {};
    const counts = new Promise<void>((resolve) => process.nextTick(resolve)).then(() => {
      if (gathering.get(tx)?.steps === gathered) gathering.delete(tx);
      return send(tx, gathered);
    });
    batch = { steps: gathered, counts };
    gathering.set(tx, batch);
  }
  Object.assign(batch.steps, steps);
  return batch.counts as Promise<Record<Name, number>>;
}

async function send(tx: Transaction, steps: Steps): Promise<Counts> {
  const parts = Object.entries(steps).map(([name, sql]) => Prisma.sql`${Prisma.raw(name)} AS (${sql})`);
  const counts = Object.keys(steps).map((name) => `(SELECT count(*)::int FROM ${name}) AS "${name}"`);
  const [row] = await tx.$queryRaw<[Counts]>`WITH ${Prisma.join(parts)} SELECT ${Prisma.raw(counts.join())}`;
  return row;
}

function asRow(table: string, data: object) {
  const named = Object.entries(data).flatMap(([column, value]) => (value === undefined ? [] : `"${column}"`));
  const columns = Prisma.raw(named.join());
  const row = Prisma.sql`SELECT ${columns} FROM jsonb_populate_record(NULL::${Prisma.raw(table)}, ${JSON.stringify(data)}::text::jsonb)`;
  return { table: Prisma.raw(table), columns, row };
}

/** A step that adds one row. Postgres gives each value its column's type. */
export function inserting(table: string, data: object): Prisma.Sql {
  const { table: name, columns, row } = asRow(table, data);
  return Prisma.sql`INSERT INTO ${name} (${columns}) ${row} RETURNING 1`;
}

/** A step that sets the columns that `data` defines. */
export function updating(table: string, data: object, where: Prisma.Sql): Prisma.Sql {
  const { table: name, columns, row } = asRow(table, data);
  return Prisma.sql`UPDATE ${name} SET (${columns}) = (${row}) WHERE ${where} RETURNING 1`;
}
