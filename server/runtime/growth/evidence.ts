// A private agent grows from its owner's companion chats as their default persona, since a Soul is heard by all
// of them. A shared one grows only from what its world knows.
import type { MemoryRecord } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import type { AgentSnapshot, Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { hasConsent } from "../memory/setting.ts";

export const mostEvidence = 40;

async function findCircleIds(tx: Transaction, agent: AgentSnapshot, fromPrivate: boolean): Promise<string[]> {
  const { id: agentId, ownerId: userId, worldId } = agent;
  if (fromPrivate && !(userId && (await hasConsent(tx, userId)))) throw new WayfolkError("MEMORY_OFF");
  const persona =
    fromPrivate && userId ? await tx.persona.findFirst({ where: { userId, isDefault: true } }) : null;
  const where = fromPrivate
    ? { userId, agentId, personaId: persona?.id ?? null, storyId: null }
    : { userId: null, worldId };
  return (await tx.memoryCircle.findMany({ where })).map(({ id }) => id);
}

/** The newest of the records that a review may read. */
export async function readEvidence(
  { db, cognition }: RuntimeDeps,
  agent: AgentSnapshot,
): Promise<MemoryRecord[]> {
  return cognition.readConclusions(await findCircleIds(db, agent, !agent.shared), mostEvidence);
}

export async function requireEvidence(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  agent: AgentSnapshot,
  { evidenceIds, fromPrivate }: { evidenceIds: string[]; fromPrivate: boolean },
): Promise<void> {
  const circleIds = await findCircleIds(tx, agent, fromPrivate);
  const records = await cognition.read(tx, evidenceIds);
  if (records.filter(({ circleId }) => circleIds.includes(circleId)).length < evidenceIds.length) {
    throw new WayfolkError("GROWTH_REFUSED", because("notEvidence"));
  }
}
