// A message whose memory was withdrawn may still stand in its chat, where the model reads it and says it again.

import type { Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";
import { keywordsOf } from "./keywords.ts";
import type { MemoryRecord } from "./records.ts";
import { holds, shares, tracesOf } from "./repeats.ts";
import type { Draft } from "./write-records.ts";

const mostTraced = 500;

/** The drafts in which a model says again what was withdrawn. If the user says it anew, it may be remembered anew. */
export async function findRevivals(tx: Transaction, circleId: string, drafts: Draft[]): Promise<Draft[]> {
  let traced = await tx.$queryRaw<
    { id: string; traces: string[]; conversationId: string | null; withdrawnAt: Date }[]
  >`
    SELECT id, traces, "conversationId", "withdrawnAt" FROM memories
    WHERE "circleId" = ${circleId}::uuid AND traces <> '{}' ORDER BY "withdrawnAt" DESC LIMIT ${mostTraced}`;
  const revivals: Draft[] = [];
  for (const draft of drafts) {
    if (traced.length === 0) break;
    const words = new Set(tracesOf(new Set(keywordsOf(draft.text))));
    const saidAgain = (share: number) => traced.filter(({ traces }) => holds(words, new Set(traces), share));
    const isTheUsers = draft.speaker === "user" || draft.origin === "user" || draft.origin === "outside";
    if (isTheUsers) {
      const lifted = saidAgain(shares.repeat).filter(({ withdrawnAt }) => withdrawnAt <= draft.at);
      if (lifted.length === 0) continue;
      await tx.memory.updateMany({ where: { id: { in: lifted.map(({ id }) => id) } }, data: { traces: [] } });
      traced = traced.filter((trace) => !lifted.includes(trace));
    } else {
      const { conversationId = null } = draft;
      const near = saidAgain(shares.echo).filter((trace) => trace.conversationId === conversationId);
      if (near.length > 0 || (draft.kind !== "episodic" && saidAgain(shares.repeat).length > 0))
        revivals.push(draft);
    }
  }
  return revivals;
}

/** Whether a reply's record would bring something back if it came to say this. */
export async function revives(_: CognitionDeps, tx: Transaction, record: MemoryRecord, text: string) {
  const { id, kind, origin, at, conversationId, circleId } = record;
  return (await findRevivals(tx, circleId, [{ id, kind, origin, at, conversationId, text }])).length > 0;
}
