// A statement costs far more than a row does, so calls that one transaction makes at once share a statement.
import type { Prisma } from "../generated/client.ts";
import type { Database, Transaction } from "./client.ts";

export type Gathered<Given, Row> = (tx: Transaction, given: Given) => Promise<Row[]>;

interface Batch<Given, Row> {
  asked: Given[];
  keys: Set<string>;
  answers: Promise<Map<number, Row[]>>;
}

/**
 * Makes a function of a statement that reads its arguments from the rows of `given`, which have these columns and a
 * number `n`. A call gets back the rows that carry its `n`. Calls with the same key never share a statement.
 */
export function gathered<Given extends object, Row extends object = never>(
  columns: string,
  statement: Prisma.Sql,
  keyOf?: (given: Given) => string,
): Gathered<Given, Row> {
  // The condition always holds. It makes the planner expect one row rather than a hundred, and so look things up by key.
  const given = `SELECT * FROM jsonb_to_recordset($1::text::jsonb) AS given(n int, ${columns}) WHERE sign(n) = 1`;
  const text = `WITH given AS MATERIALIZED (${given}) ${statement.text.trim().replace(/^WITH/, ",")}`;
  const open = new WeakMap<Transaction, Batch<Given, Row>>();

  async function send(tx: Transaction, asked: Given[]): Promise<Map<number, Row[]>> {
    const numbered = JSON.stringify(asked.map((each, index) => ({ ...each, n: index + 1 })));
    const answers = new Map(asked.map((_, index) => [index + 1, [] as Row[]]));
    for (const { n, ...row } of await tx.$queryRawUnsafe<{ n: number }[]>(text, numbered))
      answers.get(n)?.push(row as Row);
    return answers;
  }

  function begin(tx: Transaction): Batch<Given, Row> {
    const asked: Given[] = [];
    const answers = new Promise<void>((resolve) => process.nextTick(resolve)).then(() => {
      if (open.get(tx)?.asked === asked) open.delete(tx);
      return send(tx, asked);
    });
    const batch = { asked, keys: new Set<string>(), answers };
    // Outside a transaction, callers have nothing to do with each other.
    if (!(tx as Partial<Database>).$connect) open.set(tx, batch);
    return batch;
  }

  return async (tx, each) => {
    const key = keyOf?.(each);
    let batch = open.get(tx);
    if (!batch || (key !== undefined && batch.keys.has(key))) batch = begin(tx);
    if (key !== undefined) batch.keys.add(key);
    const n = batch.asked.push(each);
    return (await batch.answers).get(n) ?? [];
  };
}
