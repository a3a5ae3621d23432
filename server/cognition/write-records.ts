import type { Belief, Day, MemoryBank, MemoryKind, MemoryOrigin } from "#contracts/memory.ts";
import { announce, fromNow, sha256, type Transaction } from "#platform";
import { type Audience, takeSeqs } from "./circles.ts";
import type { CognitionDeps } from "./deps.ts";
import { idsOf } from "./records.ts";
import { daysIn, withDates } from "./relative-days.ts";
import { findRevivals } from "./traces.ts";

/** Who remembers, under whose consent, and who was present. */
export interface Occasion {
  audience: Audience;
  userId: string;
  agentId: string;
  worldId: string;
  timeZone: string;
}

export interface Draft {
  id: string;
  kind: MemoryKind;
  origin: MemoryOrigin;
  text: string;
  at: Date;
  /** Only a proposal: the audience decides whether it is a world's. */
  bank?: MemoryBank;
  /** Stored records, or drafts that come before this one. */
  sourceIds?: string[];
  /** Those of its sources that only occasioned it. It stands or falls with them, but not with their sources. */
  occasionIds?: string[];
  speaker?: "user" | "agent";
  speakerName?: string;
  conversationId?: string | null;
  messageId?: string;
  depth?: number;
  exchange?: string;
  belief?: Belief;
  /** For a message: whether consolidation is to read it now, rather than when its user asks. */
  unreviewed?: boolean;
  candidate?: boolean;
}

// Swipes and edits come in bursts, and a local model serves one request at a time.
const consolidationPauseMs = 20_000;

/** The same for texts that differ only in case, spacing and punctuation. */
export function claimOf(
  { kind, speaker, belief }: { kind: MemoryKind; speaker?: string | null; belief?: Belief | null },
  text: string,
  days: Day[],
): string {
  const words = [text, ...days.map(({ date }) => date)]
    .join(" ")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
  return sha256(`${kind} ${speaker ?? ""} ${Boolean(belief)} ${words}`).slice(0, 22);
}

/**
 * Writes what may be written. A draft is left out if one of its sources has been withdrawn or
 * has a narrower audience, or if it brings back what was withdrawn. The caller holds the account's lock, and has
 * checked its consent.
 */
export async function writeRecords(
  { clock }: CognitionDeps,
  tx: Transaction,
  occasion: Occasion,
  drafts: Draft[],
): Promise<{ writtenIds: Set<string>; refusedIds: Set<string> }> {
  if (drafts.length === 0) return { writtenIds: new Set(), refusedIds: new Set() };
  const { audience, userId, agentId } = occasion;
  const { circleId, lastSeq } = await takeSeqs(tx, audience, drafts.length);
  const revivals = await findRevivals(tx, circleId, drafts);
  const ancestry = await readAncestry(tx, occasion, circleId, drafts);
  const links: { memoryId: string; sourceId: string; direct: boolean }[] = [];
  const admitted = drafts.filter((draft) => {
    const { id: memoryId, sourceIds = [], occasionIds = [] } = draft;
    if (revivals.includes(draft) || !sourceIds.every((id) => ancestry.has(id))) return false;
    const ancestors = new Set([
      ...sourceIds,
      ...sourceIds.flatMap((id) => (occasionIds.includes(id) ? [] : (ancestry.get(id) ?? []))),
    ]);
    ancestry.set(memoryId, [...ancestors]);
    for (const sourceId of ancestors)
      links.push({ memoryId, sourceId, direct: sourceIds.includes(sourceId) });
    return true;
  });
  const rows = admitted.map((draft, index) => ({
    ...rowOf(occasion, draft),
    seq: lastSeq + drafts.length - admitted.length + index + 1,
    replicateAt: draft.candidate ? null : clock.now(),
  }));
  await tx.$executeRaw`
    WITH written AS (
      INSERT INTO memories (id, "circleId", seq, "userId", "agentId", "worldId", bank, kind, origin, text, at, days,
        speaker, "speakerName", "conversationId", "messageId", depth, exchange, claim, topic, belief, unreviewed,
        unmined, candidate, "replicateAt", traces, "realmStamps")
      SELECT id, ${circleId}::uuid, seq, ${userId}::uuid, ${agentId}::uuid, ${occasion.worldId}::uuid, bank, kind, origin,
        text, at, days, speaker, "speakerName", "conversationId", "messageId", depth, exchange, claim,
        coalesce((SELECT topic FROM memories WHERE "circleId" = ${circleId}::uuid AND claim = draft.claim LIMIT 1), id::text),
        belief, coalesce(unreviewed, false), unreviewed IS FALSE,
        coalesce(candidate, false), "replicateAt", '{}', '{}'
      FROM jsonb_populate_recordset(NULL::memories, ${JSON.stringify(rows)}::text::jsonb) draft
    ), linked AS (
      INSERT INTO memory_sources
      SELECT * FROM jsonb_populate_recordset(NULL::memory_sources, ${JSON.stringify(links)}::text::jsonb)
    )
    UPDATE memory_circles SET "consolidateAt" = ${fromNow(clock, consolidationPauseMs)}::timestamptz
    WHERE id = ${circleId}::uuid AND ${admitted.some((draft) => draft.unreviewed)}`;
  await announce(tx, clock, userId, [{ subject: "memory", subjectId: agentId }]);
  const refused = drafts.filter((draft) => !admitted.includes(draft));
  return { writtenIds: new Set(idsOf(admitted)), refusedIds: new Set(idsOf(refused)) };
}

function rowOf({ audience, timeZone }: Occasion, { sourceIds, occasionIds, ...draft }: Draft) {
  const { kind, at } = draft;
  const isWorlds = "worldId" in audience;
  // A story's "tomorrow" is no real day, and a world gets copies of facts that are dated already.
  const dated = kind !== "episodic" && !isWorlds && !audience.storyId;
  const text = dated
    ? withDates(draft.text, at, timeZone, { keepWords: draft.origin === "user" })
    : draft.text;
  const days = daysIn(text, at, timeZone);
  return {
    ...draft,
    text,
    days,
    bank: isWorlds ? "WORLD_SHARED" : draft.bank === "AGENT_CORE" ? "AGENT_CORE" : "AGENT_DYADIC",
    claim: claimOf(draft, text, days),
  };
}

/** The stored sources that may be drawn on, each with its own sources. */
async function readAncestry(
  tx: Transaction,
  { audience, userId }: Occasion,
  circleId: string,
  drafts: Draft[],
) {
  const draftIds = new Set(drafts.map(({ id }) => id));
  const ids = drafts.flatMap(({ sourceIds = [] }) => sourceIds).filter((id) => !draftIds.has(id));
  if (ids.length === 0) return new Map<string, string[]>();
  // Only a user can widen the audience of their own record, by sharing it with a world.
  const sources = await tx.$queryRaw<{ id: string; ancestors: string[] }[]>`
    SELECT id, ARRAY(SELECT "sourceId"::text FROM memory_sources WHERE "memoryId" = m.id) AS ancestors
    FROM memories m WHERE id = ANY(${ids}::uuid[]) AND "withdrawnAt" IS NULL AND (
      "circleId" = ${circleId}::uuid
      OR CASE WHEN ${"worldId" in audience} THEN "userId" = ${userId}::uuid ELSE bank = 'WORLD_SHARED' END
    )`;
  return new Map(sources.map(({ id, ancestors }) => [id, ancestors]));
}
