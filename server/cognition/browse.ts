import type { BrowseRequest, MemorySearch } from "#contracts/memory-requests.ts";
import { Prisma, type Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { awake, current, latestOfClaim, type MemoryRecord, recordColumns, timesSaid } from "./records.ts";

const { sql, empty, join } = Prisma;

export interface Paging {
  cursor?: { at: string; id: string } | null;
  limit: number;
}

/** The newest first, and one more than the limit if there is more. */
function readPage(
  tx: Transaction,
  conditions: Prisma.Sql[],
  { cursor, limit }: Paging,
): Promise<MemoryRecord[]> {
  const older = cursor ? sql`AND (m.at, m.id) < (${cursor.at}::timestamptz, ${cursor.id}::uuid)` : empty;
  return tx.$queryRaw`
    SELECT ${recordColumns} FROM (
      SELECT * FROM memories m WHERE ${join(conditions, " AND ")} ${older} ORDER BY at DESC, id DESC LIMIT ${limit + 1}
    ) m ORDER BY at DESC, id DESC`;
}

const shown = sql`(${awake} AND ${latestOfClaim} OR m.candidate OR m."withdrawnAt" IS NOT NULL AND m.text <> '')`;

const shelves = {
  all: shown,
  facts: sql`m.kind <> 'episodic' AND m.belief IS NULL AND ${shown}`,
  beliefs: sql`m.kind <> 'episodic' AND m.belief IS NOT NULL AND ${shown}`,
  pinned: sql`m.claim IN (SELECT claim FROM memories WHERE pinned AND "userId" = m."userId") AND ${shown}`,
  dormant: sql`m."withdrawnAt" IS NULL AND NOT m.candidate AND NOT ${awake}`,
  /** Everything that still has words. */
  export: sql`m.text <> ''`,
} satisfies Record<Exclude<BrowseRequest["shelf"], "world"> | "export", Prisma.Sql>;

export interface Shelf {
  userId: string;
  agentId: string;
  shelf: keyof typeof shelves;
  circleIds?: string[];
}

/** What one agent remembers of one user. */
export function browseOwn(
  { db }: CognitionDeps,
  { userId, agentId, shelf, circleIds }: Shelf,
  paging: Paging,
) {
  const own = sql`m."userId" = ${userId}::uuid AND m."agentId" = ${agentId}::uuid`;
  const within = circleIds ? [sql`m."circleId" = ANY(${circleIds}::uuid[])`] : [];
  return readPage(db, [own, ...within, shelves[shelf]], paging);
}

export function browseWorld({ db }: CognitionDeps, worldId: string, paging: Paging) {
  const circle = sql`m."circleId" = (SELECT id FROM memory_circles WHERE "userId" IS NULL AND "worldId" = ${worldId}::uuid)`;
  return readPage(db, [circle, awake, latestOfClaim], paging);
}

/** For a moderator. With `worldIds`, only what was shared with those worlds. */
export function searchRecords({ db }: CognitionDeps, search: MemorySearch & Paging, worldIds?: string[]) {
  const { agentId, worldId, bank, state, from, before } = search;
  const conditions = [
    sql`m.withdrawal IS DISTINCT FROM 'deleted'`,
    worldIds && sql`m.bank = 'WORLD_SHARED' AND m."worldId" = ANY(${worldIds}::uuid[])`,
    agentId && sql`m."agentId" = ${agentId}::uuid`,
    worldId && sql`m."worldId" = ${worldId}::uuid`,
    bank && sql`m.bank = ${bank}::"MemoryBank"`,
    state && (state === "candidate" ? sql`m.candidate` : sql`m.replication = ${state}::"Replication"`),
    from && sql`m.at >= ${from}::timestamptz`,
    before && sql`m.at < ${before}::timestamptz`,
  ];
  return readPage(
    db,
    conditions.filter((each) => typeof each === "object"),
    search,
  );
}

/** A record's direct sources, and the other claims on its topic. */
export async function readProvenance({ db }: CognitionDeps, { id, circleId, topic, claim }: MemoryRecord) {
  const paging = { limit: 30 };
  const twins = sql`SELECT id FROM memories WHERE "circleId" = ${circleId}::uuid AND claim = ${claim} LIMIT 100`;
  const sourceIds = sql`ARRAY(
    SELECT "sourceId" FROM memory_sources WHERE direct AND "memoryId" = ANY(${id}::uuid || ARRAY(${twins}))
  )`;
  const onTopic = sql`m."circleId" = ${circleId}::uuid AND m.topic = ${topic} AND m.claim <> ${claim}`;
  const [sources, history] = await Promise.all([
    readPage(db, [sql`m.id = ANY(${sourceIds})`], paging),
    readPage(db, [onTopic, awake, latestOfClaim], paging),
  ]);
  return { sources, history };
}

/** What is true of each record's whole claim. */
export function readClaims({ db }: CognitionDeps, ids: string[]) {
  return db.$queryRaw<{ id: string; times: number; pinned: boolean }[]>`
    SELECT id, ${timesSaid} AS times,
      EXISTS (SELECT FROM memories WHERE "circleId" = m."circleId" AND claim = m.claim AND pinned) AS pinned
    FROM memories m WHERE id = ANY(${ids}::uuid[])`;
}

/** The newest facts, conclusions and beliefs that hold now in some circles. */
export async function readConclusions({ db }: CognitionDeps, circleIds: string[], limit: number) {
  const within = sql`m."circleId" = ANY(${circleIds}::uuid[]) AND m.kind <> 'episodic'`;
  return (await readPage(db, [within, awake, current, latestOfClaim], { limit })).slice(0, limit);
}
