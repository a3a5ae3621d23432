import type { MemoryRow, Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { findAlike, namesIn } from "./find-alike.ts";
import { idsOf } from "./records.ts";
import { gistOf, passagesOf, says, shares, tracesOf } from "./repeats.ts";

export interface Falling extends Pick<MemoryRow, "id" | "userId" | "agentId" | "messageId"> {
  /** Whether it falls only for the part of it that says what was chosen. The other facts drawn from it stand. */
  silenced: boolean;
  /** Whether it is a message that says what was chosen, and no mere occasion of it. */
  saysIt: boolean;
  /** Null leaves those that it has. */
  traces: string[] | null;
}

const columns = { id: true, userId: true, agentId: true, messageId: true } as const;
const mostTraces = 40;

/** The records with all that derives from them. */
export async function findDependants(_: CognitionDeps, tx: Transaction, ids: string[]): Promise<Falling[]> {
  // A reply falls for what it said again, and that is no reason for the facts that it merely occasioned to fall.
  const rows = await tx.$queryRaw<Omit<Falling, "saysIt" | "traces">[]>`
    SELECT id, "userId", "agentId", "messageId", kind = 'episodic' AND id <> ALL(${ids}::uuid[]) AS silenced FROM memories
    WHERE id = ANY(${ids}::uuid[] || ARRAY(SELECT "memoryId" FROM memory_sources WHERE "sourceId" = ANY(${ids}::uuid[])))`;
  return rows.map((row) => ({ ...row, saysIt: row.messageId !== null, traces: null }));
}

/**
 * All that must fall for something to be forgotten: the chosen records, whatever else in their circles says the
 * same, the messages that such facts were drawn from, and what derives from any of these.
 */
export async function findFall(
  deps: CognitionDeps,
  tx: Transaction,
  chosenIds: string[],
): Promise<Falling[]> {
  const chosen = await tx.memory.findMany({ where: { id: { in: chosenIds }, withdrawnAt: null } });
  const whole = new Set(idsOf(chosen));
  const silenced = new Map<string, boolean>();
  const traces = new Map<string, string[]>();
  for (const record of chosen) {
    const names = await namesIn(tx, record.circleId);
    const gist = gistOf(record.text, names);
    const alike = [record, ...(await findAlike(tx, record, names))];
    const facts = alike.filter(({ kind }) => kind === "semantic");
    const sources = await tx.memory.findMany({
      where: {
        circleId: record.circleId,
        kind: "episodic",
        withdrawnAt: null,
        dependants: { some: { memoryId: { in: idsOf(facts) }, direct: true } },
      },
    });
    const saying = sources.filter(({ text }) => says(passagesOf(text, 2), gist, shares.echo));
    for (const source of sources) {
      const saysIt = saying.length > 0 ? saying.includes(source) : source.speaker === "user";
      silenced.set(source.id, saysIt || silenced.get(source.id) === true);
    }
    for (const { id, kind, claim } of alike) {
      if (kind === "episodic" && claim !== record.claim) silenced.set(id, true);
      else whole.add(id);
    }
    if (gist.size > mostTraces) continue;
    for (const { id } of [...alike, ...sources]) traces.set(id, tracesOf(gist));
  }
  const fallen = await findDependants(deps, tx, [...whole]);
  const silencedIds = [...silenced.keys()];
  const echoes = { kind: "episodic", sources: { some: { sourceId: { in: silencedIds } } } } as const;
  const hushed = [
    ...(await tx.memory.findMany({ where: { id: { in: silencedIds } }, select: columns })),
    ...(await tx.memory.findMany({ where: echoes, select: columns })),
  ].map((row) => ({ ...row, silenced: true, saysIt: silenced.get(row.id) ?? true }));
  const all = new Map([...hushed, ...fallen].map((each) => [each.id, each]));
  return [...all.values()].map((each) => ({ ...each, traces: traces.get(each.id) ?? null }));
}
