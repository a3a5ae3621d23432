import { type Audience, findCircles } from "./circles.ts";
import type { CognitionDeps } from "./deps.ts";
import { idsOf, type MemoryRecord, oneOfEachClaim, readRecords } from "./records.ts";
import type { Question } from "./substrates/substrate.ts";

export interface RecallRequest extends Pick<Question, "text" | "timeZone" | "limit" | "exceptFrom"> {
  /** All that everyone present belongs to. */
  audiences: Audience[];
  context?: string;
}

// Swipes and repeats rank alike and are mostly not served, so each round asks for more.
const roundSizes = [2, 8, 32, 128];
const mostBeliefs = 6;

/** The best records for a text. Whatever the substrate says, each is checked in Postgres last of all. */
export async function recall(deps: CognitionDeps, request: RecallRequest): Promise<MemoryRecord[]> {
  const { audiences, context = "", limit, ...asked } = request;
  const circles = await findCircles(deps, audiences);
  if (circles.length === 0) return [];
  const circleIds = circles.map(({ id }) => id);
  const byClaim = new Map<string, MemoryRecord>();
  const exceptIds: string[] = [];
  for (const size of roundSizes) {
    const question = { ...asked, circles, context, now: deps.clock.now(), limit: limit * size };
    const ids = await deps.substrate.rank({ ...question, exceptIds });
    for (const record of await readServed(deps, circleIds, ids)) {
      if (!byClaim.has(record.claim) && !(record.belief && record.successorId))
        byClaim.set(record.claim, record);
    }
    if (byClaim.size >= limit || ids.length < question.limit) break;
    exceptIds.push(...ids);
  }
  const found = [...byClaim.values()].slice(0, limit);
  // What is past is never told without what holds now.
  const successorIds = new Set(found.flatMap(({ successorId }) => successorId ?? []));
  const successors = await readServed(deps, circleIds, [...successorIds]);
  const ordered = found.flatMap((record) => [
    ...successors.filter(({ id }) => id === record.successorId),
    record,
  ]);
  return oneOfEachClaim(ordered);
}

/** What is in mind whatever is said: pinned records, and the newest beliefs. */
export async function readKeptInMind(deps: CognitionDeps, audiences: Audience[]): Promise<MemoryRecord[]> {
  const circleIds = (await findCircles(deps, audiences)).map(({ id }) => id);
  if (circleIds.length === 0) return [];
  const rows = await deps.db.$queryRaw<{ id: string }[]>`
    SELECT m.id FROM unnest(${circleIds}::uuid[]) AS circle(id), LATERAL (
      (SELECT id FROM memories WHERE "circleId" = circle.id AND pinned)
      UNION ALL
      (SELECT id FROM memories WHERE "circleId" = circle.id AND belief IS NOT NULL ORDER BY at DESC LIMIT ${5 * mostBeliefs})
    ) m`;
  const served = await readServed(deps, circleIds, idsOf(rows));
  const holding = served.filter(({ belief, successorId }) => !(belief && successorId));
  const distinct = oneOfEachClaim(holding);
  return [
    ...distinct.filter(({ pinned }) => pinned),
    ...distinct.filter(({ pinned }) => !pinned).slice(0, mostBeliefs),
  ];
}

export async function warm(deps: CognitionDeps, audiences: Audience[]): Promise<void> {
  const circles = await findCircles(deps, audiences);
  if (circles.length > 0) deps.substrate.warm(circles);
}

async function readServed(deps: CognitionDeps, circleIds: string[], ids: string[]): Promise<MemoryRecord[]> {
  const records = await readRecords(deps.db, ids);
  return records.filter((record) => record.awake && circleIds.includes(record.circleId));
}
