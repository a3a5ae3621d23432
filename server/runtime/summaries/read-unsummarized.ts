import type { Platform } from "#platform";
import type { Line, StoredSummary } from "../brain/prompt/history.ts";
import { readLines } from "../chat/read-history.ts";

const mostLines = 5000;

interface Wanted {
  conversationId: string;
  last: { messageId: string; depth: number };
  earlier: StoredSummary | undefined;
  mostTokens: number;
}

/**
 * The next messages to sum up: those after the earlier summary, or from where one that has gone dormant began.
 * A conversation that never had one is taken up near its end. `throughDepth` says how far they reach.
 */
export async function readUnsummarized(
  platform: Platform,
  { conversationId, last, earlier, mostTokens }: Wanted,
): Promise<{ lines: Line[]; throughDepth: number }> {
  const { db } = platform;
  const { _min: begun } = await db.summary.aggregate({
    where: { conversationId },
    _min: { fromDepth: true },
  });
  const fromDepth = earlier ? earlier.throughDepth + 1 : begun.fromDepth;
  if (fromDepth === null || fromDepth > last.depth) {
    const rows = await readLines(platform, last.messageId, mostTokens);
    return { lines: rows.filter(({ spoken, forgotten }) => spoken && !forgotten), throughDepth: last.depth };
  }
  const lines = await db.$queryRaw<(Line & { total: number })[]>`
    SELECT * FROM (
      SELECT m.serial::float8, m.depth, speaker, "speakerName", text, tokens,
        sum(tokens) OVER (ORDER BY s.depth ROWS UNBOUNDED PRECEDING)::int AS total
      FROM thread_slots s JOIN messages m ON m.id = s."messageId"
      WHERE s."conversationId" = ${conversationId}::uuid AND s.depth BETWEEN ${fromDepth}::int AND ${last.depth}::int
        AND NOT hidden AND NOT forgotten AND "deletedAt" IS NULL AND text <> ''
      ORDER BY s.depth LIMIT ${mostLines}
    ) ahead WHERE total - tokens < ${mostTokens}::int ORDER BY depth`;
  const end = lines.at(-1);
  const hasMore = end && (end.total >= mostTokens || lines.length === mostLines);
  return { lines, throughDepth: hasMore ? end.depth : last.depth };
}
