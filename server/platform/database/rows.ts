// Inserts and updates by id that gather. Postgres gives each value its column's type.
import { Prisma } from "../generated/client.ts";
import type { Transaction } from "./client.ts";
import { type Gathered, gathered } from "./gathered.ts";

interface Given {
  id?: string;
  data: object;
  states?: readonly string[];
}

/** One for each table and set of columns that the code writes. */
const statements = new Map<string, Gathered<Given, object>>();

function run(tx: Transaction, statement: string, given: Given): Promise<object[]> {
  const keyOf = given.id ? ({ id = "" }: Given) => id : undefined;
  const send =
    statements.get(statement) ?? gathered("id uuid, data jsonb, states text[]", Prisma.raw(statement), keyOf);
  statements.set(statement, send);
  return send(tx, given);
}

const columnsOf = (data: object) =>
  Object.entries(data)
    .flatMap(([column, value]) => (value === undefined ? [] : `"${column}"`))
    .sort();

const typed = (table: string) => `given, jsonb_populate_record(NULL::${table}, given.data) AS typed`;

export async function insertRow(tx: Transaction, table: string, data: object): Promise<void> {
  const columns = columnsOf(data);
  const values = columns.map((column) => `typed.${column}`);
  await run(tx, `INSERT INTO ${table} (${columns}) SELECT ${values} FROM ${typed(table)} ORDER BY n`, {
    data,
  });
}

/** Sets the columns that `data` defines. With `states`, only a row in one of them changes. Returns whether it did. */
export async function updateRow(
  tx: Transaction,
  table: string,
  id: string,
  data: object,
  states?: readonly string[],
): Promise<boolean> {
  const settings = columnsOf(data).map((column) => `${column} = typed.${column}`);
  if (settings.length === 0) return true;
  const guard = states ? "AND target.state::text = ANY(given.states)" : "";
  const statement = `UPDATE ${table} target SET ${settings} FROM ${typed(table)} WHERE target.id = given.id ${guard} RETURNING n`;
  return (await run(tx, statement, { id, data, states })).length > 0;
}
