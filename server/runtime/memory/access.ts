// Another person's private record is reported exactly like one that does not exist.
import type { MemoryRecord } from "#cognition";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Transaction } from "#platform";
import { knownTo, visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { type Meeting, meetingAgent, readMeeting } from "./setting.ts";
import { isCommonKnowledge } from "./views.ts";

export async function requireOwn({ cognition }: RuntimeDeps, tx: Transaction, userId: string, id: string) {
  const [record] = await cognition.read(tx, [id]);
  if (record?.userId !== userId) throw new WayfolkError("NOT_FOUND");
  return record;
}

export function refuseWithdrawn(record: MemoryRecord): MemoryRecord {
  if (record.withdrawnAt) throw new WayfolkError("MEMORY_WITHDRAWN");
  return record;
}

/** The user's own, or one that an agent in their library could tell them. */
export async function requireReadable({ db, cognition }: RuntimeDeps, account: Account, id: string) {
  const [record] = await cognition.read(db, [id]);
  const tellable =
    record &&
    isCommonKnowledge(record) &&
    (await db.agentSnapshot.count({ where: { worldId: record.worldId, ...visibleTo(account) } })) > 0;
  if (!record || !(tellable || record.userId === account.id)) throw new WayfolkError("NOT_FOUND");
  return record;
}

/** An agent that the user knows, or that remembers them. */
export function findRemembering(tx: Transaction, account: Account, agentId: string) {
  const remembers = { memoryCircles: { some: { userId: account.id } } };
  return tx.agentSnapshot.findFirst({
    where: { id: agentId, OR: [knownTo(account), remembers] },
    select: meetingAgent,
  });
}

export async function requireRemembering(tx: Transaction, account: Account, agentId: string) {
  const agent = await findRemembering(tx, account, agentId);
  if (!agent) throw new WayfolkError("NOT_FOUND");
  return agent;
}

/** One of the user's conversations with an agent, or else a companion chat as their default persona. */
export async function requireMeeting(
  tx: Transaction,
  account: Account,
  { agentId, conversationId }: { agentId: string; conversationId?: string },
): Promise<Meeting> {
  if (conversationId) {
    const meeting = await readMeeting(tx, conversationId);
    if (meeting?.account.id !== account.id || meeting.agent.id !== agentId)
      throw new WayfolkError("NOT_FOUND");
    return meeting;
  }
  const agent = await tx.agentSnapshot.findFirst({
    where: { id: agentId, ...knownTo(account) },
    select: meetingAgent,
  });
  if (!agent) throw new WayfolkError("NOT_FOUND");
  const persona = await tx.persona.findFirst({ where: { userId: account.id, isDefault: true } });
  return { account, agent, persona, kind: "companion", locale: account.locale ?? "en", conversation: null };
}
