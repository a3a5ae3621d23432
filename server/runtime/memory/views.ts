import type { MemoryRecord } from "#cognition";
import type { Locale } from "#contracts/locale.ts";
import type { AudienceView, MemoryPage, MemoryView } from "#contracts/memory.ts";
import type { AgentSnapshot, MemoryCircle } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { storedViewOf } from "./setting.ts";

export interface Reader {
  userId: string;
  locale: Locale;
  /** By default a reader may read their own records, and those that a world has now. */
  mayRead?(record: MemoryRecord): boolean;
}

export const isCommonKnowledge = ({ bank, awake }: MemoryRecord) => bank === "WORLD_SHARED" && awake;

function standingOf({ withdrawnAt, candidate, awake, successorId }: MemoryRecord): MemoryView["standing"] {
  if (withdrawnAt) return "withdrawn";
  if (candidate) return "candidate";
  return awake ? (successorId ? "past" : "current") : "dormant";
}

/** With the same few queries however many records there are. */
export async function viewRecords(
  deps: RuntimeDeps,
  reader: Reader,
  records: MemoryRecord[],
): Promise<MemoryView[]> {
  if (records.length === 0) return [];
  const [audiences, claims] = await Promise.all([
    viewAudiences(deps, reader, records),
    deps.cognition.readClaims(records.map(({ id }) => id)),
  ]);
  const claimsById = new Map(claims.map((claim) => [claim.id, claim]));
  return records.map((record) => {
    const { id, agentId, bank, kind, origin, replication, version, corrected, messageId, conversationId } =
      record;
    const own = record.userId === reader.userId;
    const readable = own || (reader.mayRead?.(record) ?? isCommonKnowledge(record));
    const claim = claimsById.get(id);
    return {
      id,
      agentId,
      bank,
      kind,
      origin,
      replication,
      version,
      corrected,
      own,
      text: (readable && record.text) || null,
      speakerName: readable ? record.speakerName : null,
      days: readable ? record.days : [],
      at: record.at.toISOString(),
      audience: audiences.get(record.circleId) ?? { type: "private", personaName: null },
      standing: standingOf(record),
      times: claim?.times ?? 1,
      pinned: own && claim?.pinned === true,
      confidence: record.belief?.confidence ?? null,
      message: own && messageId && conversationId ? { id: messageId, conversationId } : null,
    };
  });
}

/** `records` holds one more than the limit when there is another page. */
export function pageOf<View extends MemoryView>(views: View[], limit: number): MemoryPage<View> {
  const last = views.length > limit ? views[limit - 1] : undefined;
  return { memories: views.slice(0, limit), nextCursor: last ? { at: last.at, id: last.id } : null };
}

async function viewAudiences({ db }: RuntimeDeps, { userId, locale }: Reader, records: MemoryRecord[]) {
  const circles = await db.memoryCircle.findMany({
    where: { id: { in: records.map(({ circleId }) => circleId) } },
  });
  const among = (key: keyof Pick<MemoryCircle, "personaId" | "storyId" | "worldId">) => ({
    in: circles.flatMap((circle) => circle[key] ?? []),
  });
  const [personas, stories, worldNames] = await Promise.all([
    db.persona.findMany({ where: { userId, id: among("personaId") }, select: { id: true, name: true } }),
    db.conversationAnchor.findMany({
      where: { userId, id: among("storyId") },
      select: { id: true, title: true },
    }),
    readWorldNames({ db }, locale, among("worldId").in),
  ]);
  function viewOf({ personaId, storyId, worldId }: MemoryCircle): AudienceView {
    if (worldId) return { type: "world", worldName: worldNames.get(worldId) ?? "" };
    const personaName = personas.find(({ id }) => id === personaId)?.name ?? null;
    if (!storyId) return { type: "private", personaName };
    return { type: "story", personaName, title: stories.find(({ id }) => id === storyId)?.title ?? "" };
  }
  return new Map(circles.map((circle) => [circle.id, viewOf(circle)]));
}

/** From the agents' snapshots, so that it works while Realm is down. By default, of every world that has one. */
export async function readWorldNames({ db }: Pick<RuntimeDeps, "db">, locale: Locale, ids?: string[]) {
  if (ids?.length === 0) return new Map<string, string>();
  const residents = await db.$queryRaw<Pick<AgentSnapshot, "worldId" | "views">[]>`
    SELECT DISTINCT ON ("worldId") "worldId", views FROM agent_snapshots
    WHERE ${ids === undefined} OR "worldId" = ANY(${ids ?? []}::uuid[]) ORDER BY "worldId", release DESC`;
  return new Map(residents.map((agent) => [agent.worldId, storedViewOf(agent, locale).world.name]));
}
