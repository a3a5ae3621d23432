import type { Platform } from "#platform";
import type { Question } from "../substrate.ts";
import { type BankKey, bankNameOf, consentHasReturned } from "./banks.ts";
import type { Client, Hit } from "./client.ts";
import { hasWords, queryOf } from "./wording.ts";

interface Copy extends BankKey {
  opened: boolean;
  /** Whether it lacks a change that matters to this question, or may not be asked it. */
  unfit: boolean;
  /** Its records that the prompt holds anyway. */
  inPrompt: string[];
}

/** Hindsight bounds an answer by tokens, not by records, and a large bound doubles its time. */
const usualTokensEach = 100;
const ampleTokens = 100_000;

/** Returns nothing when Hindsight's copy cannot answer, and another substrate must. */
export async function rankWithHindsight(
  platform: Platform,
  client: Client,
  serverId: string,
  question: Question,
): Promise<string[] | undefined> {
  const copies = await readCopies(platform, serverId, question);
  if (copies.some(({ unfit }) => unfit)) return undefined;
  const { limit, now, exceptIds } = question;
  const query = queryOf(question);
  if (!hasWords(query)) return [];

  async function search(copy: Copy): Promise<Hit[]> {
    const tags = [...exceptIds, ...copy.inPrompt];
    const ask = (max_tokens: number) =>
      client.recall(bankNameOf(copy), {
        query,
        query_timestamp: now.toISOString(),
        max_tokens,
        ...(tags.length > 0 && { tag_groups: [{ not: { tags } }] }),
      });
    const hits = await ask(limit * usualTokensEach);
    return idsOf(hits).length >= limit ? hits : ask(ampleTokens);
  }

  const rankings = await Promise.all(copies.filter(({ opened }) => opened).map(search));
  return idsOf(merge(rankings)).slice(0, limit);
}

/** The newest turns are nearly always unsent, but the prompt holds them, so they do not count as missing. */
async function readCopies({ pool }: Platform, serverId: string, { circles, exceptFrom }: Question) {
  const { rows } = await pool.query<Copy>({
    name: "hindsight-copies",
    text: `
      SELECT $1 AS "serverId", c.id AS "circleId", c.generation, coalesce(b.opened, false) AS opened,
        ARRAY(SELECT id FROM memories WHERE "conversationId" = $3 AND depth >= $4 AND "circleId" = c.id)
          AS "inPrompt",
        ${consentHasReturned}
          OR EXISTS (SELECT FROM users WHERE id = c."userId" AND "memoryConsentAt" IS NULL)
          OR EXISTS (
            SELECT FROM memories WHERE "circleId" = c.id AND seq > coalesce(b.cursor, 0)
            AND ("conversationId" = $3 AND depth >= $4) IS NOT TRUE
          ) AS unfit
      FROM memory_circles c
      LEFT JOIN hindsight_banks b ON (b."serverId", b."circleId", b.generation) = ($1, c.id, c.generation)
      WHERE c.id = ANY($2)`,
    values: [serverId, circles.map(({ id }) => id), exceptFrom?.conversationId, exceptFrom?.depth],
  });
  return rows;
}

/** A long record comes back once for each of its chunks. */
function idsOf(hits: Hit[]): string[] {
  return [...new Set(hits.flatMap(({ document_id }) => document_id ?? []))];
}

/** Keeps each bank's order. Between banks only the raw scores compare, since the final one is relative to rank. */
function merge(rankings: Hit[][]): Hit[] {
  const strengthOf = ({ scores }: Hit) => (scores?.semantic ?? 0) + (scores?.keyword ?? 0);
  return rankings
    .flatMap((hits) => {
      const strengths = hits.map(strengthOf).sort((a, b) => b - a);
      return hits.map((hit, place) => ({ hit, strength: strengths[place] ?? 0 }));
    })
    .sort((a, b) => b.strength - a.strength)
    .map(({ hit }) => hit);
}
