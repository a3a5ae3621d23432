// What the console shows. It changes nothing.
import type { MemoryRecord } from "#cognition";
import type { GovernedMemory } from "#contracts/governance.ts";
import type { Locale } from "#contracts/locale.ts";
import type { MemorySearch } from "#contracts/memory-requests.ts";
import { Prisma } from "#platform";
import { visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { storedViewOf } from "../memory/setting.ts";
import { viewFall } from "../memory/view-fall.ts";
import { pageOf, readWorldNames, viewRecords } from "../memory/views.ts";
import { covers, type Mandate, readableBy, requireCovered, requireOpen } from "./mandate.ts";
import { readUserNames } from "./user-names.ts";

const limit = 50;

async function viewGoverned(deps: RuntimeDeps, mandate: Mandate, locale: Locale, all: MemoryRecord[]) {
  const { db } = deps;
  const { account } = mandate;
  const records = all.filter((record) => covers(mandate, record));
  const mayRead = await readableBy(deps, db, mandate, records);
  const [views, userNames, agents] = await Promise.all([
    viewRecords(deps, { userId: account.id, locale, mayRead }, records),
    readUserNames(
      db,
      records.map(({ userId }) => userId),
    ),
    db.agentSnapshot.findMany({
      where: { id: { in: records.map(({ agentId }) => agentId) } },
      select: { id: true, views: true, shared: true },
    }),
  ]);
  return views.map((view, index): GovernedMemory => {
    const record = records[index] as MemoryRecord;
    const agent = agents.find(({ id }) => id === record.agentId);
    const sealed = !mayRead(record);
    return {
      ...view,
      sealed: sealed && record.text !== "",
      userName: userNames.get(record.userId) ?? "",
      agentName: agent && (agent.shared || !sealed) ? storedViewOf(agent, locale).name : null,
    };
  });
}

export async function searchMemories(deps: RuntimeDeps, mandate: Mandate, search: MemorySearch) {
  const records = await deps.cognition.search({ ...search, limit }, mandate.worldIds);
  return pageOf(await viewGoverned(deps, mandate, search.locale, records), limit);
}

const openReports = ({ worldIds }: Mandate) => Prisma.sql`
  FROM memory_reports r JOIN memories m ON m.id = r."memoryId"
  WHERE r."closedAt" IS NULL AND m."withdrawnAt" IS NULL AND ${within({ worldIds })}`;

const within = ({ worldIds }: Pick<Mandate, "worldIds">) =>
  worldIds
    ? Prisma.sql`m.bank = 'WORLD_SHARED' AND m."worldId" = ANY(${worldIds}::uuid[])`
    : Prisma.sql`true`;

/** The oldest first. */
export async function listReports(
  deps: RuntimeDeps,
  mandate: Mandate,
  locale: Locale,
  cursor?: string | null,
) {
  const { db, cognition } = deps;
  const later = cursor ? Prisma.sql`AND r.id > ${cursor}::uuid` : Prisma.empty;
  const rows = await db.$queryRaw<
    { id: string; memoryId: string; reporterName: string; reason: string; at: Date }[]
  >`
    SELECT r.id, "memoryId", reason, r."createdAt" AS at, (SELECT name FROM users WHERE id = "reporterId") AS "reporterName"
    ${openReports(mandate)} ${later} ORDER BY r.id LIMIT ${limit}`;
  const records = await cognition.read(
    db,
    rows.map(({ memoryId }) => memoryId),
  );
  const memories = await viewGoverned(deps, mandate, locale, records);
  const reports = rows.flatMap(({ memoryId, at, ...report }) => {
    const memory = memories.find(({ id }) => id === memoryId);
    return memory ? { ...report, at: at.toISOString(), memory } : [];
  });
  return { reports, nextCursor: rows[limit - 1]?.id ?? null };
}

/** How much waits, and what can be searched by. */
export async function surveyConsole(deps: RuntimeDeps, mandate: Mandate, locale: Locale) {
  const { db } = deps;
  const { account, worldIds } = mandate;
  const [[waiting], worldNames, agents] = await Promise.all([
    db.$queryRaw<[{ reports: number; conflicts: number; candidates: number }]>`
      SELECT (SELECT count(*)::int ${openReports(mandate)}) AS reports,
        count(*) FILTER (WHERE replication = 'conflict')::int AS conflicts, count(*) FILTER (WHERE candidate)::int AS candidates
      FROM memories m WHERE (replication = 'conflict' OR candidate) AND ${within(mandate)}`,
    readWorldNames(deps, locale, worldIds),
    db.agentSnapshot.findMany({
      where: { ...visibleTo(account), memoryCircles: { some: {} } },
      select: { id: true, views: true },
      orderBy: { searchText: "asc" },
      take: 500,
    }),
  ]);
  return {
    waiting,
    wholeInstance: !worldIds,
    worlds: [...worldNames].map(([id, name]) => ({ id, name })),
    agents: agents.map((agent) => ({ id: agent.id, name: storedViewOf(agent, locale).name })),
  };
}

export async function inspectMemory(deps: RuntimeDeps, mandate: Mandate, id: string, locale: Locale) {
  const [record] = (await requireCovered(deps, deps.db, mandate, [id])) as [MemoryRecord];
  const trail = await deps.cognition.readProvenance(record);
  const [[memory], sources, history] = await Promise.all([
    viewGoverned(deps, mandate, locale, [record]),
    viewGoverned(deps, mandate, locale, trail.sources),
    viewGoverned(deps, mandate, locale, trail.history),
  ]);
  return { memory: memory as GovernedMemory, sources, history };
}

export async function previewInvalidation(
  deps: RuntimeDeps,
  mandate: Mandate,
  ids: string[],
  locale: Locale,
) {
  await requireOpen(deps, deps.db, mandate, ids);
  const fall = await deps.cognition.findFall(deps.db, ids);
  return viewFall(deps, ids, fall, (records) => viewGoverned(deps, mandate, locale, records));
}

export async function inspectConflict(deps: RuntimeDeps, mandate: Mandate, id: string) {
  const [record] = (await requireOpen(deps, deps.db, mandate, [id])) as [MemoryRecord];
  return deps.cognition.readConflict(record);
}
