import type pg from "pg";
import type { Entry } from "./substrate.ts";

/** A circle's changes after one of them, oldest first. */
export async function readEntries(
  pool: pg.Pool,
  circleId: string,
  afterSeq: number,
  limit: number,
): Promise<Entry[]> {
  const { rows } = await pool.query<Entry>({
    name: "read-entries",
    text: `
      SELECT id, seq, kind, CASE WHEN "withdrawnAt" IS NULL THEN text ELSE '' END AS text, "speakerName", at,
        jsonb_path_query_array(days, '$[*].date') AS days, "conversationId", depth
      FROM memories WHERE "circleId" = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
    values: [circleId, afterSeq, limit],
  });
  return rows;
}
