// What a moderator can do. Each step is logged and audited, and the user whose record it was is told.
import type { MemoryRecord } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import type { ConflictChoice } from "#contracts/memory-requests.ts";
import type { RuntimeDeps } from "../deps.ts";
import { chooseVersion } from "../memory/conflicts.ts";
import { countStanding, hideMessages, messagesSaying } from "../memory/forget-messages.ts";
import { withdraw } from "../memory/withdraw.ts";
import { act, logAction } from "./action-log.ts";
import { type Mandate, requireCovered, requireOpen } from "./mandate.ts";

interface Decision {
  ids: string[];
  reason: string;
}

export async function invalidateMemories(
  deps: RuntimeDeps,
  mandate: Mandate,
  { ids, reason }: Decision,
  type: "memory.invalidated" | "memory.refused" = "memory.invalidated",
) {
  const { cognition, clock, db } = deps;
  const { fall, result } = await withdraw(deps, {
    withdrawal: "invalidated",
    causeId: mandate.account.id,
    actorId: mandate.account.id,
    keptIds: ids,
    async findFall(tx) {
      const records = await requireOpen(deps, tx, mandate, ids);
      if (records.every(({ withdrawnAt }) => withdrawnAt)) throw new WayfolkError("MEMORY_WITHDRAWN");
      return cognition.findFall(tx, ids);
    },
    async finish(tx, fall) {
      await tx.memoryReport.updateMany({
        where: { memoryId: { in: fall.map(({ id }) => id) }, closedAt: null },
        data: { closedAt: clock.now() },
      });
      const records = fall.toSorted((a, b) => Number(ids.includes(b.id)) - Number(ids.includes(a.id)));
      return logAction(deps, tx, mandate, { type, reason, records, messageIds: messagesSaying(fall) });
    },
  });
  const standingMessageCount = await countStanding(db, messagesSaying(fall));
  return { actionId: result as string, memoryCount: fall.length, standingMessageCount };
}

/** Keeps out of prompts the messages that still say what an invalidation took. Their users can still read them. */
export async function withholdMessages(deps: RuntimeDeps, mandate: Mandate, actionId: string): Promise<void> {
  const { db, clock } = deps;
  const action = await db.moderatorAction.findUnique({
    where: { id: actionId, moderatorId: mandate.worldIds && mandate.account.id },
  });
  if (!action) throw new WayfolkError("NOT_FOUND");
  // An edit made since then says it too.
  const said = await db.message.findMany({ where: { id: { in: action.messageIds } } });
  const versions = await db.message.findMany({
    where: {
      withheld: false,
      conversationId: { in: said.map(({ conversationId }) => conversationId) },
      OR: [
        { id: { in: action.messageIds } },
        { forgotten: true, originId: { in: said.map((m) => m.originId ?? m.id) } },
      ],
    },
    select: { id: true },
  });
  if (versions.length === 0) return;
  const records = await db.memory.findMany({
    where: { id: { in: action.memoryIds }, messageId: { in: action.messageIds } },
    select: { id: true, userId: true, agentId: true },
  });
  const ids = versions.map(({ id }) => id);
  await act(deps, mandate, { type: "memory.withheld", reason: action.reason, records }, (tx) =>
    hideMessages(tx, clock, ids, { withheld: true }),
  );
}

/** Lets this moderator read some private records for a while. */
export async function breakGlass(
  deps: RuntimeDeps,
  mandate: Mandate,
  { ids, reason }: Decision,
): Promise<void> {
  if (mandate.worldIds) throw new WayfolkError("FORBIDDEN");
  const records = await requireCovered(deps, deps.db, mandate, ids);
  await act(deps, mandate, { type: "memory.glass-broken", reason, records });
}

export async function dismissReport(
  deps: RuntimeDeps,
  mandate: Mandate,
  id: string,
  reason: string,
): Promise<void> {
  const report = await deps.db.memoryReport.findUnique({ where: { id, closedAt: null } });
  if (!report) throw new WayfolkError("NOT_FOUND");
  const reported = await requireCovered(deps, deps.db, mandate, [report.memoryId]);
  const records = reported.map((record) => ({ ...record, userId: report.reporterId }));
  await act(deps, mandate, { type: "memory.report-dismissed", reason, records }, async (tx) => {
    const { count } = await tx.memoryReport.updateMany({
      where: { id, closedAt: null },
      data: { closedAt: deps.clock.now() },
    });
    if (count === 0) throw new WayfolkError("NOT_FOUND");
  });
}

/** Decides whether what came from outside may join a world's memory. */
export async function judgeCandidates(
  deps: RuntimeDeps,
  mandate: Mandate,
  decision: Decision & { admit: boolean },
) {
  const records = await requireOpen(deps, deps.db, mandate, decision.ids);
  if (!records.every(({ candidate }) => candidate)) throw new WayfolkError("ILLEGAL_TRANSITION");
  if (decision.admit) {
    await act(deps, mandate, { type: "memory.admitted", reason: decision.reason, records }, (tx) =>
      deps.cognition.admitCandidates(tx, records),
    );
  } else await invalidateMemories(deps, mandate, decision, "memory.refused");
}

export async function settleConflict(
  deps: RuntimeDeps,
  mandate: Mandate,
  choice: ConflictChoice,
): Promise<void> {
  const records = (await requireOpen(deps, deps.db, mandate, [choice.id])) as [MemoryRecord];
  const settle = await chooseVersion(deps, records[0], choice, mandate.account.id);
  await act(deps, mandate, { type: "memory.conflict-resolved", reason: "", records }, settle);
}
