// Every function here is called with the account's lock held.

import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { announce, type Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { namesIn } from "./find-alike.ts";
import { idsOf, type MemoryRecord } from "./records.ts";
import { daysIn, withDates } from "./relative-days.ts";
import { gistOf, tracesOf } from "./repeats.ts";
import { startVersion } from "./versions.ts";
import { claimOf } from "./write-records.ts";

const announceChange = ({ clock }: CognitionDeps, tx: Transaction, { userId, agentId }: MemoryRecord) =>
  announce(tx, clock, userId, [{ subject: "memory", subjectId: agentId }]);

export async function pinRecord(deps: CognitionDeps, tx: Transaction, record: MemoryRecord, pinned: boolean) {
  const { circleId, claim } = record;
  const others = await tx.memory.groupBy({
    by: "claim",
    where: { circleId, pinned: true, claim: { not: claim } },
  });
  if (pinned && others.length >= limits.pinnedMemories) throw new WayfolkError("TOO_MANY_PINNED_MEMORIES");
  await tx.memory.updateMany({ where: { circleId, claim }, data: { pinned } });
  await announceChange(deps, tx, record);
}

/** For a reply that was continued, and may now draw on more. */
export async function extendRecord(
  deps: CognitionDeps,
  tx: Transaction,
  record: MemoryRecord,
  { sourceIds, ...words }: { text: string; timeZone: string; sourceIds: string[] },
): Promise<void> {
  await tx.$executeRaw`
    WITH own AS (SELECT unnest(${sourceIds}::uuid[]) AS id)
    INSERT INTO memory_sources ("memoryId", "sourceId", direct)
    SELECT ${record.id}::uuid, id, true FROM own
    UNION ALL SELECT ${record.id}::uuid, "sourceId", false FROM memory_sources WHERE "memoryId" IN (SELECT id FROM own)
    ON CONFLICT DO NOTHING`;
  await tx.memory.updateMany({ where: { id: record.id }, data: { unreviewed: true } });
  await rewordRecord(deps, tx, record, words);
}

/** For a fact that its user corrects, or a version taken from Realm. */
export async function rewordRecord(
  deps: CognitionDeps,
  tx: Transaction,
  record: MemoryRecord,
  { text: typed, timeZone, corrected }: { text: string; timeZone: string; corrected?: boolean },
): Promise<void> {
  const { id, kind, speaker, belief, circleId } = record;
  const at = corrected ? deps.clock.now() : record.at;
  const { storyId } = await tx.memoryCircle.findUniqueOrThrow({ where: { id: circleId } });
  const text = corrected && !storyId ? withDates(typed, at, timeZone, { keepWords: true }) : typed;
  const days = daysIn(text, at, timeZone);
  const claim = claimOf({ kind, speaker, belief }, text, days);
  // Whatever Realm could check of the old words, the user's are taken as they are.
  const unchecked = corrected && belief ? { confidence: 1 } : undefined;
  const wrong = gistOf(record.text, await namesIn(tx, circleId));
  const traces = corrected ? (wrong.isSubsetOf(gistOf(text)) ? [] : tracesOf(wrong)) : undefined;
  await tx.memory.updateMany({
    where: { id },
    data: { text, days: days.map((day) => ({ ...day })), claim, corrected, traces, belief: unchecked },
  });
  await startVersion(deps, tx, [id]);
  await announceChange(deps, tx, record);
}

/** Notes that a record says the same as some, and replaces others. Which of them holds now is a matter of time. */
export async function relateRecords(
  _: CognitionDeps,
  tx: Transaction,
  id: string,
  { same, replaced }: { same: MemoryRecord[]; replaced: MemoryRecord[] },
): Promise<void> {
  if (same.length + replaced.length === 0) return;
  const related = await tx.memory.findMany({
    where: { id: { in: [id, ...idsOf(same), ...idsOf(replaced)] }, withdrawnAt: null },
    select: { id: true, circleId: true, claim: true, topic: true },
    orderBy: { id: "asc" },
  });
  const circleId = related.find((record) => record.id === id)?.circleId;
  const twins = related.filter((record) => !idsOf(replaced).includes(record.id));
  await tx.memory.updateMany({
    where: { circleId, topic: { in: related.map(({ topic }) => topic) } },
    data: { topic: related[0]?.topic },
  });
  await tx.memory.updateMany({
    where: { circleId, claim: { in: twins.map(({ claim }) => claim) } },
    data: { claim: twins[0]?.claim },
  });
}

export async function admitCandidates(deps: CognitionDeps, tx: Transaction, records: MemoryRecord[]) {
  await tx.memory.updateMany({
    where: { id: { in: idsOf(records) }, candidate: true },
    data: { candidate: false, replicateAt: deps.clock.now() },
  });
  for (const record of records) await announceChange(deps, tx, record);
}
