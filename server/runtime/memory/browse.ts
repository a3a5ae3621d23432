import { audienceOf, type MemoryRecord } from "#cognition";
import type { Account } from "#contracts/account.ts";
import type { Locale } from "#contracts/locale.ts";
import type { MemoryPage } from "#contracts/memory.ts";
import type { BrowseRequest } from "#contracts/memory-requests.ts";
import { requireMessage } from "../chat/anchors.ts";
import type { RuntimeDeps } from "../deps.ts";
import {
  findRemembering,
  requireMeeting,
  requireOwn,
  requireReadable,
  requireRemembering,
} from "./access.ts";
import { readLearning } from "./learning.ts";
import { settingFor, settingOf, storedViewOf } from "./setting.ts";
import { readSharing } from "./share.ts";
import { viewFall } from "./view-fall.ts";
import { pageOf, viewRecords } from "./views.ts";

const isOn: Record<BrowseRequest["shelf"], (record: MemoryRecord) => boolean> = {
  all: () => true,
  facts: ({ kind, belief }) => kind !== "episodic" && !belief,
  beliefs: ({ belief }) => belief !== null,
  pinned: ({ pinned }) => pinned,
  world: () => true,
  dormant: () => false,
};

/** What an agent remembers of the user: the newest first, or else as the agent would recall it for some words. */
export async function browseMemories(
  deps: RuntimeDeps,
  account: Account,
  request: BrowseRequest,
): Promise<MemoryPage> {
  const { db, cognition } = deps;
  const { agentId, shelf, words, limit, locale, conversationId } = request;
  const userId = account.id;
  const { worldId } = await requireRemembering(db, account, agentId);
  const here = conversationId && settingFor(await requireMeeting(db, account, request)).audience;
  const circles = here
    ? await cognition.findCircles([here])
    : await db.memoryCircle.findMany({ where: { userId, agentId } });
  let records: MemoryRecord[];
  if (words) {
    const audiences = shelf === "world" ? [{ worldId }] : circles.map(audienceOf);
    const timeZone = account.timeZone ?? "UTC";
    const found = await cognition.recall({
      audiences,
      text: words,
      timeZone,
      limit: shelf === "all" ? limit : 200,
    });
    records = found.filter(isOn[shelf]).slice(0, limit);
  } else if (shelf === "world") records = await cognition.browseWorld(worldId, request);
  else {
    const circleIds = here ? circles.map(({ id }) => id) : undefined;
    records = await cognition.browseOwn({ userId, agentId, shelf, circleIds }, request);
  }
  return pageOf(await viewRecords(deps, { userId, locale }, records), limit);
}

/** A record with where it came from and what was true before and after it. Others see only the record. */
export async function describeMemory(deps: RuntimeDeps, account: Account, id: string, locale: Locale) {
  const record = await requireReadable(deps, account, id);
  const reader = { userId: account.id, locale };
  const own = record.userId === account.id;
  const trail = own ? await deps.cognition.readProvenance(record) : { sources: [], history: [] };
  const [[memory], sources, history, reports, sharing] = await Promise.all([
    viewRecords(deps, reader, [record]),
    viewRecords(deps, reader, trail.sources),
    viewRecords(deps, reader, trail.history),
    deps.db.memoryReport.count({ where: { memoryId: id, reporterId: account.id, closedAt: null } }),
    readSharing(deps, account.id, id),
  ]);
  return { memory: memory as NonNullable<typeof memory>, sources, history, reported: reports > 0, sharing };
}

export async function previewForgetting(deps: RuntimeDeps, userId: string, id: string, locale: Locale) {
  const { db, cognition } = deps;
  await requireOwn(deps, db, userId, id);
  const own = (await cognition.findFall(db, [id])).filter((falling) => falling.userId === userId);
  return viewFall(deps, [id], own, (records) => viewRecords(deps, { userId, locale }, records));
}

/** The records that a reply's prompt held, as they are now. */
export async function memoriesUsedBy(deps: RuntimeDeps, userId: string, messageId: string, locale: Locale) {
  const { message } = await requireMessage(deps.db, userId, messageId);
  return viewRecords(deps, { userId, locale }, await deps.cognition.read(deps.db, message.memoryIds));
}

/** Gets recall ready for a conversation that has been opened, so that its first turn does not wait. */
export async function prepareRecall(
  deps: RuntimeDeps,
  account: Account,
  place: { agentId: string; conversationId: string },
) {
  const setting = settingOf(await requireMeeting(deps.db, account, place));
  if (setting) await deps.cognition.warm(setting.audiences);
}

export async function readMemoryStatus(deps: RuntimeDeps, userId: string) {
  const [recall, learning] = await Promise.all([
    deps.cognition.engine.recallStatus(),
    readLearning(deps, userId),
  ]);
  return { ...recall, learning };
}

/** The agents that remember something of the user. */
export async function listRemembering({ db }: RuntimeDeps, userId: string, locale: Locale) {
  return db.$queryRaw<{ agentId: string; name: string; count: number }[]>`
    SELECT "agentId", (SELECT views #>> ARRAY[${locale}, 'name'] FROM agent_snapshots WHERE id = "agentId") AS name,
      count(*)::int
    FROM memories WHERE "userId" = ${userId}::uuid AND text <> '' GROUP BY "agentId" ORDER BY max(at) DESC`;
}

export async function nameRemembering(
  { db }: RuntimeDeps,
  account: Account,
  agentId: string,
  locale: Locale,
) {
  const agent = await findRemembering(db, account, agentId);
  return agent && storedViewOf(agent, locale).name;
}
