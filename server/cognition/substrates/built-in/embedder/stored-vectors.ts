// A trigger keeps a row for every standing record, whose `model` is empty until it has a vector.
// Locked rows are skipped: whoever holds them is erasing them, and must never lose a deadlock to this work.
import type pg from "pg";

export interface Unembedded {
  id: string;
  seq: number;
  text: string;
}

export async function anyoneConsents(pool: pg.Pool): Promise<boolean> {
  return (await pool.query('SELECT FROM users WHERE "memoryConsentAt" IS NOT NULL LIMIT 1')).rowCount === 1;
}

/** The newest first, so that today's words do not wait behind an imported history. */
export async function readUnembedded(pool: pg.Pool, limit: number): Promise<Unembedded[]> {
  const { rows } = await pool.query<Unembedded>(
    `WITH due AS (
       SELECT newest.* FROM users, LATERAL (
         SELECT "memoryId", at FROM memory_vectors WHERE model = '' AND "userId" = users.id ORDER BY at DESC LIMIT $1
       ) newest
       WHERE "memoryConsentAt" IS NOT NULL ORDER BY at DESC LIMIT $1)
     SELECT id, seq, concat_ws(': ', "speakerName", text) AS text FROM due JOIN memories ON id = "memoryId"`,
    [limit],
  );
  return rows;
}

/** Stores nothing for a record that has changed, or whose user has turned memory off, since it was read. */
export async function storeVectors(
  pool: pg.Pool,
  modelKey: string,
  records: Unembedded[],
  vectors: Int8Array[],
): Promise<number> {
  const { rowCount } = await pool.query(
    `WITH unchanged AS (
       SELECT "memoryId", made.vector
       FROM unnest($2::uuid[], $3::int[], $4::bytea[]) AS made ("memoryId", seq, vector)
       JOIN memory_vectors stored USING ("memoryId", seq)
       JOIN users ON users.id = "userId" AND "memoryConsentAt" IS NOT NULL
       FOR UPDATE OF stored SKIP LOCKED)
     UPDATE memory_vectors SET model = $1, vector = unchanged.vector, serial = DEFAULT
     FROM unchanged WHERE memory_vectors."memoryId" = unchanged."memoryId"`,
    [modelKey, records.map(({ id }) => id), records.map(({ seq }) => seq), vectors],
  );
  return rowCount ?? 0;
}

export async function eraseOtherModels(pool: pg.Pool, modelKey: string): Promise<void> {
  await pool.query(
    `UPDATE memory_vectors SET model = '', vector = NULL WHERE "memoryId" IN (
       SELECT "memoryId" FROM memory_vectors WHERE model NOT IN ('', $1) FOR UPDATE SKIP LOCKED)`,
    [modelKey],
  );
}

export async function countVectors(
  pool: pg.Pool,
  modelKey: string,
): Promise<{ done: number; total: number }> {
  const { rows } = await pool.query<{ done: number; total: number }>(
    `SELECT count(*) FILTER (WHERE model = $1)::int AS done, count(*)::int AS total
     FROM memory_vectors JOIN users ON users.id = "userId" WHERE "memoryConsentAt" IS NOT NULL`,
    [modelKey],
  );
  return rows[0] ?? { done: 0, total: 0 };
}
