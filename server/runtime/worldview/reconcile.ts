import { v7 as newId } from "uuid";
import { audienceOf, type Draft } from "#cognition";
import { inAccount, recordAudit, type Transaction, toAccount } from "#platform";
import { visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { correctionOf } from "./realm-checks.ts";

/** Holds beliefs against what Realm last said. One that is wrong becomes past, behind one that is right. */
export async function reconcileBeliefs(deps: RuntimeDeps): Promise<void> {
  for (const { id, userId } of await deps.cognition.readUncheckedBeliefs(200)) {
    await inAccount(deps.db, userId, (tx) => reconcile(deps, tx, id));
  }
}

async function reconcile({ cognition, clock }: RuntimeDeps, tx: Transaction, id: string): Promise<void> {
  const [record] = await cognition.read(tx, [id]);
  if (!record?.belief?.check || !record.awake) return;
  const { userId, agentId, worldId, bank, conversationId } = record;
  const { confidence, check } = record.belief;
  const account = toAccount(await tx.user.findUniqueOrThrow({ where: { id: userId } }));
  if (account.memory !== "on") return;
  // Where an agent has gone is no business of someone who can no longer see it.
  const agent = await tx.agentSnapshot.findFirst({ where: { id: check.agentId, ...visibleTo(account) } });
  const correction = agent && !record.successorId && correctionOf(check, agent, account.locale ?? "en");
  const stillChecked = agent && !correction ? { ...check, stamp: agent.stamp } : undefined;
  await cognition.noteCheck(tx, id, { confidence, check: stillChecked });
  if (!correction) return;

  const circle = await tx.memoryCircle.findUniqueOrThrow({ where: { id: record.circleId } });
  const occasion = {
    audience: audienceOf(circle),
    userId,
    agentId,
    worldId,
    timeZone: account.timeZone ?? "UTC",
  };
  const draft: Draft = {
    id: newId(),
    kind: "observational",
    origin: "realm",
    bank,
    text: correction.text,
    at: new Date(Math.max(clock.now().getTime(), record.at.getTime() + 1)),
    belief: { confidence: 1, check: correction.check },
    conversationId,
    sourceIds: [id],
  };
  await cognition.write(tx, occasion, [draft]);
  await cognition.relate(tx, draft.id, { same: [], replaced: [record] });
  await recordAudit(tx, clock, userId, {
    category: "memory",
    type: "belief.reconciled",
    causeId: id,
    payload: { memoryId: draft.id, agentId: agent.id, release: agent.release },
  });
}
