import type { Platform } from "#platform";
import type { Carry, History, Line, StoredSummary } from "../brain/prompt/history.ts";
import { shortenedTokens } from "../brain/prompt/shorten.ts";
import type { Place } from "./message-tree.ts";

interface LineRow extends Line {
  /** False for a message that is hidden, deleted or empty. */
  spoken: boolean;
  forgotten: boolean;
  carry: Carry | null;
  createdAt: Date | null;
}

// Hidden messages cost no tokens, so a walk through them needs a bound of its own.
const mostUnspokenSteps = 2000;
const fewestTokensInLine = 5;
// How far back a carry, or the user's last message, is looked for.
const nearSteps = 24;

/**
 * Walks up from a message until the budget is passed, so its cost does not depend on what came before. No message
 * counts for more than `mostLineTokens`.
 */
export async function readLines(
  { pool }: Platform,
  lastId: string,
  budgetTokens: number,
  mostLineTokens = budgetTokens,
) {
  const columns = `id, "parentId", serial, depth, speaker, "speakerName", text, tokens, carry, "createdAt", forgotten, "offTheRecord",
    NOT hidden AND "deletedAt" IS NULL AND text <> '' AS spoken`;
  // Through the driver, because Prisma spends longer on these hundreds of rows than Postgres does.
  const { rows } = await pool.query<LineRow>({
    name: "read-lines",
    text: `
      WITH RECURSIVE path AS (
        SELECT m.*, least(tokens, $4) * spoken::int AS total, 1 AS steps FROM (SELECT ${columns} FROM messages WHERE id = $1) m
        UNION ALL
        SELECT m.*, path.total + least(m.tokens, $4) * m.spoken::int, path.steps + 1
        FROM path, LATERAL (SELECT ${columns} FROM messages WHERE id = path."parentId" LIMIT 1) m
        WHERE path.total <= $2 AND path.steps < $3
      )
      SELECT id, serial::float8, depth, speaker, "speakerName", tokens, spoken, forgotten, "offTheRecord",
        CASE WHEN spoken THEN text END AS text,
        CASE WHEN steps <= ${nearSteps} THEN carry END AS carry,
        CASE WHEN steps <= ${nearSteps} THEN "createdAt" END AS "createdAt"
      FROM path`,
    values: [
      lastId,
      budgetTokens,
      Math.ceil(budgetTokens / fewestTokensInLine) + mostUnspokenSteps,
      mostLineTokens,
    ],
  });
  return rows.sort((a, b) => a.depth - b.depth);
}

/** The thread up to a message, for the reply with the id `replyId`, which may be that very message. */
export async function readHistory(
  platform: Platform,
  conversationId: string,
  last: Place | null,
  replyId: string | null,
  budgetTokens: number,
): Promise<History> {
  const [rows, standIns] = await Promise.all([
    last ? readLines(platform, last.id, budgetTokens, shortenedTokens(budgetTokens)) : [],
    readStandIns(platform, conversationId, last?.depth ?? -1),
  ]);
  const lines = rows.filter((row) => row.spoken);
  const whole = (rows[0]?.depth ?? 0) === 0;
  // A reply that is being continued has already moved the timers on once.
  const earlier = last?.id === replyId ? rows.slice(0, -1) : rows;
  const carrier = earlier.findLast((row) => row.carry);
  const countedFrom = carrier?.depth ?? rows[0]?.depth ?? 0;
  // An imported chat has no count to go on, and about half of its older messages are the agent's.
  const agentMessages =
    (carrier?.carry?.agentMessages ?? Math.floor(countedFrom / 2)) +
    earlier.filter((row) => row.depth >= countedFrom && row.speaker === "agent").length;
  return {
    ...standIns,
    lines,
    whole,
    stored: true,
    agentMessages,
    carry: carrier?.carry ?? undefined,
    lastWroteAt: lines.slice(0, -1).findLast((line) => line.speaker === "user")?.createdAt ?? undefined,
  };
}

/** What stands in for the messages that have left the window, on the branch in view. */
export async function readStandIns({ db }: Platform, conversationId: string, lastDepth: number) {
  const [found] = await db.$queryRaw<[{ pins: Line[]; summaries: StoredSummary[]; greetingIndex: number }]>`
    WITH thread AS NOT MATERIALIZED (
      SELECT depth, "messageId" FROM thread_slots
      WHERE "conversationId" = ${conversationId}::uuid AND depth <= ${lastDepth}
    )
    SELECT (
      SELECT coalesce(json_agg(pin ORDER BY depth), '[]') FROM (
        SELECT serial, depth, speaker, "speakerName", text, tokens FROM messages m
        WHERE "conversationId" = ${conversationId}::uuid AND pinned AND NOT hidden AND "deletedAt" IS NULL
          AND text <> '' AND id = (SELECT "messageId" FROM thread WHERE depth = m.depth)
      ) pin
    ) AS pins, (
      SELECT coalesce(json_agg(summary ORDER BY "throughDepth"), '[]') FROM (
        SELECT id, "throughDepth", text FROM summaries s
        WHERE "conversationId" = ${conversationId}::uuid AND "changedSince" = '{}' AND text <> ''
          AND "throughId" = (SELECT "messageId" FROM thread WHERE depth = s."throughDepth")
        ORDER BY "throughDepth" DESC LIMIT 3
      ) summary
    ) AS summaries, (
      SELECT count(*)::int FROM messages
      WHERE "conversationId" = ${conversationId}::uuid AND "parentId" IS NULL AND serial < (
        SELECT serial FROM messages WHERE id = (SELECT "messageId" FROM thread WHERE depth = 0)
      )
    ) AS "greetingIndex"`;
  return found;
}
