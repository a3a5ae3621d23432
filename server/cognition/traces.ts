// A message whose memory was withdrawn may still stand in its chat, where the model reads it and says it again.
import type { MemoryRow, Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { idsOf, type MemoryRecord } from "./records.ts";
import { passagesOf, says, shares, tracesOf } from "./repeats.ts";
import type { Draft } from "./write-records.ts";

/** A withdrawn record, or a corrected one, whose traces are of its wrong words. */
type Traced = Pick<MemoryRow, "id" | "traces" | "conversationId" | "withdrawnAt" | "at">;

const mostTraced = 500;

/** The drafts that say again what was withdrawn. If the user says it anew, it may be remembered anew. */
export async function findRevivals(tx: Transaction, circleId: string, drafts: Draft[]): Promise<Draft[]> {
  let traced = await tx.$queryRaw<Traced[]>`
    SELECT id, traces, "conversationId", "withdrawnAt", at FROM memories
    WHERE "circleId" = ${circleId}::uuid AND traces <> '{}' ORDER BY "withdrawnAt" DESC LIMIT ${mostTraced}`;
  const revivals: Draft[] = [];
  for (const draft of drafts) {
    if (traced.length === 0) break;
    const isTheUsers = draft.speaker === "user" || draft.origin === "user" || draft.origin === "outside";
    const passages = passagesOf(draft.text, isTheUsers ? 1 : 2).map((words) => new Set(tracesOf(words)));
    const saidAgain = traced.filter((trace) =>
      says(passages, new Set(trace.traces), shareFor(draft, trace, isTheUsers)),
    );
    const isAnew = ({ withdrawnAt, at }: Traced) =>
      isTheUsers && (withdrawnAt ? withdrawnAt <= draft.at : at < draft.at);
    const lifted = saidAgain.filter(isAnew);
    if (saidAgain.some((trace) => !isAnew(trace) && (trace.withdrawnAt || draft.kind !== "episodic")))
      revivals.push(draft);
    if (lifted.length === 0) continue;
    await tx.memory.updateMany({ where: { id: { in: idsOf(lifted) } }, data: { traces: [] } });
    traced = traced.filter((trace) => !lifted.includes(trace));
  }
  return revivals;
}

function shareFor({ conversationId = null }: Draft, trace: Traced, isTheUsers: boolean): number {
  // The right words are often much like the wrong ones.
  if (!trace.withdrawnAt) return shares.all;
  return !isTheUsers && trace.conversationId === conversationId ? shares.echo : shares.repeat;
}

/** Whether a reply's record would bring something back if it came to say this. */
export async function revives(_: CognitionDeps, tx: Transaction, record: MemoryRecord, text: string) {
  const { id, kind, origin, at, conversationId, circleId } = record;
  return (await findRevivals(tx, circleId, [{ id, kind, origin, at, conversationId, text }])).length > 0;
}
