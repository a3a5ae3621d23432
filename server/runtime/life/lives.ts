// Whatever here writes is called with the account's lock held.
import { v7 as newId } from "uuid";
import { type LifeScope, lifeLimits } from "#contracts/life.ts";
import type { ConversationAnchor, Life, Transaction } from "#platform";

/** A world life is the agent's one, whoever pays for it. */
export function findLife(tx: Transaction, userId: string, agentId: string, scope: LifeScope) {
  return tx.life.findFirst({ where: { agentId, scope, userId: scope === "world" ? undefined : userId } });
}

/** A new life is off. */
export async function openLife(
  tx: Transaction,
  now: Date,
  { userId, agentId, scope }: Pick<Life, "userId" | "agentId" | "scope">,
): Promise<Life> {
  const fresh = { id: newId(), dailyTokens: lifeLimits.defaultDailyTokens, heardAt: now, seenAt: now };
  return (
    (await findLife(tx, userId, agentId, scope)) ??
    tx.life.create({ data: { ...fresh, userId, agentId, scope } })
  );
}

/** Fiction and what is off the record are no part of a life. */
export const isCompanionship = ({ kind, trial }: Pick<ConversationAnchor, "kind" | "trial">) =>
  kind === "companion" && !trial;

/** The user has taken a turn, which ends their silence and answers whatever the agent wrote. */
export async function noteUserSpoke(tx: Transaction, now: Date, anchor: ConversationAnchor): Promise<void> {
  if (!isCompanionship(anchor)) return;
  await tx.$executeRaw`
    UPDATE lives SET "heardAt" = ${now}::timestamptz, "heardIn" = ${anchor.id}::uuid, unanswered = 0
    WHERE "userId" = ${anchor.userId}::uuid AND "agentId" = ${anchor.agentId}::uuid AND scope = 'relationship'`;
}

/** A relationship goes where its conversations go. */
export async function handOverLife(
  tx: Transaction,
  userId: string,
  fromId: string,
  toId: string,
): Promise<void> {
  const scope = "relationship";
  if (!(await findLife(tx, userId, fromId, scope))) return;
  await tx.life.deleteMany({ where: { userId, agentId: toId, scope } });
  await tx.life.updateMany({ where: { userId, agentId: fromId, scope }, data: { agentId: toId } });
}
