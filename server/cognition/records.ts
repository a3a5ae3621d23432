// The one definition of which records may be served. Each step is a lookup by key, whatever the planner expects.
import type { Belief, Day } from "#contracts/memory.ts";
import { type MemoryRow, Prisma, type Transaction } from "#platform";

export interface MemoryRecord extends Omit<MemoryRow, "days" | "belief"> {
  days: Day[];
  belief: Belief | null;
  /** Whether it and all its sources stand. No other record may be served. */
  awake: boolean;
  /** The record that holds now, when this one no longer does. */
  successorId: string | null;
}

const isSaid = (row: string) => `NOT ${row}."passedOver"
  AND (${row}."messageId" IS NULL OR (SELECT true FROM standing_messages WHERE id = ${row}."messageId") IS NOT NULL)`;

/** A source in another circle has left this one and counts as gone, unless it is a world's or came by way of one. */
const isAwake = (
  row: string,
) => `(${row}."withdrawnAt" IS NULL AND NOT ${row}.candidate AND ${isSaid(row)} AND (
  SELECT true FROM memory_sources link, LATERAL (SELECT * FROM memories WHERE id = link."sourceId" LIMIT 1) source
  WHERE link."memoryId" = ${row}.id AND NOT (
    (source."withdrawnAt" IS NULL OR source.silenced) AND ${isSaid("source")}
    AND (source."circleId" = ${row}."circleId" OR 'WORLD_SHARED' IN (source.bank, ${row}.bank) OR (
      SELECT true FROM memory_sources copied, LATERAL (SELECT bank FROM memories WHERE id = copied."sourceId" LIMIT 1) copy
      WHERE copied."memoryId" = ${row}.id AND copy.bank = 'WORLD_SHARED'
        AND (SELECT true FROM memory_sources WHERE "memoryId" = copied."sourceId" AND "sourceId" = source.id) LIMIT 1
    ) IS NOT NULL)
  ) LIMIT 1
) IS NULL)`;

const successorOf = (row: string) => `(
  SELECT id FROM (
    SELECT id, claim FROM memories later
    WHERE later."circleId" = ${row}."circleId" AND later.topic = ${row}.topic AND later.at >= ${row}.at
      AND ${isAwake("later")}
    ORDER BY at DESC, id DESC LIMIT 1
  ) latest WHERE latest.claim <> ${row}.claim
)`;

/** What a message said is past when a fact drawn from it is. */
const successor = `CASE WHEN m.kind <> 'episodic' THEN ${successorOf("m")} ELSE (
  SELECT max(${successorOf("fact")}::text)::uuid
  FROM memory_sources drawn, LATERAL (SELECT * FROM memories WHERE id = drawn."memoryId" LIMIT 1) fact
  WHERE drawn."sourceId" = m.id AND drawn.direct AND fact.kind = 'semantic' AND fact."circleId" = m."circleId"
    AND fact."withdrawnAt" IS NULL
) END`;

/** Conditions on the row `m`. */
export const awake = Prisma.raw(isAwake("m"));
export const current = Prisma.raw(`${successorOf("m")} IS NULL`);
/** Whether it stands for all the records that say the same. */
export const latestOfClaim = Prisma.raw(`(
  SELECT true FROM memories twin WHERE twin."circleId" = m."circleId" AND twin.claim = m.claim
    AND (twin.at, twin.id) > (m.at, m.id) AND ${isAwake("twin")} LIMIT 1
) IS NULL`);
export const timesSaid = Prisma.raw(`(
  SELECT count(DISTINCT at)::int FROM (
    SELECT at FROM memories twin WHERE twin."circleId" = m."circleId" AND twin.claim = m.claim AND ${isAwake("twin")} LIMIT 99
  ) twins
)`);

export const recordColumns = Prisma.raw(`m.*, ${isAwake("m")} AS awake, ${successor} AS "successorId"`);

/** In the order of the ids. */
export async function readRecords(tx: Transaction, ids: string[]): Promise<MemoryRecord[]> {
  if (ids.length === 0) return [];
  return tx.$queryRaw`
    SELECT ${recordColumns}
    FROM unnest(${ids}::uuid[]) WITH ORDINALITY AS wanted(id, place),
      LATERAL (SELECT * FROM memories WHERE id = wanted.id LIMIT 1) m
    ORDER BY place`;
}

export const idsOf = (records: { id: string }[]) => records.map(({ id }) => id);

/** The first of those that say the same. */
export function oneOfEachClaim(records: MemoryRecord[]): MemoryRecord[] {
  const seen = new Set<string>();
  return records.filter(({ claim }) => !seen.has(claim) && seen.add(claim));
}
