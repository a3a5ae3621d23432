// Every function here is called with the account's lock held.
import { announce, type Transaction } from "#platform";
import { takeSeqs } from "./circles.ts";
import type { CognitionDeps } from "./deps.ts";
import { stateAfter } from "./versions.ts";

/** A conversation has become a story, or has stopped being one. Its records go along, each with its own persona. */
export async function moveConversation(
  { clock }: CognitionDeps,
  tx: Transaction,
  { id, userId, agentId }: { id: string; userId: string; agentId: string },
  storyId: string | null,
): Promise<void> {
  const circles = await tx.memoryCircle.findMany({
    where: { userId, agentId, storyId: storyId ? null : id },
  });
  for (const from of circles) {
    const where = { circleId: from.id, conversationId: storyId ? id : undefined };
    const count = await tx.memory.count({ where });
    if (count === 0) continue;
    const to = await takeSeqs(tx, { userId, agentId, personaId: from.personaId, storyId }, count);
    await tx.$executeRaw`
      UPDATE memories m SET "circleId" = ${to.circleId}::uuid, seq = ${to.lastSeq}::int + place,
        "conversationId" = ${id}::uuid, version = version + 1, replication = ${stateAfter("revise")},
        "replicateAt" = CASE WHEN replication IN ('pending', 'synced') THEN ${clock.now()}::timestamptz ELSE "replicateAt" END
      FROM (
        SELECT id, row_number() OVER (ORDER BY seq) AS place FROM memories
        WHERE "circleId" = ${from.id}::uuid AND (${storyId === null} OR "conversationId" = ${id}::uuid)
      ) moving WHERE m.id = moving.id`;
    await tx.memoryCircle.update({ where: { id: from.id }, data: { generation: { increment: 1 } } });
    await tx.memoryCircle.update({ where: { id: to.circleId }, data: { consolidateAt: clock.now() } });
  }
  await announce(tx, clock, userId, [{ subject: "memory", subjectId: agentId }]);
}

/** What one agent remembers of a user passes to the agent that takes its place for them. */
export async function handOver(
  _: CognitionDeps,
  tx: Transaction,
  userId: string,
  fromId: string,
  toId: string,
) {
  const change = { where: { userId, agentId: fromId }, data: { agentId: toId } };
  await tx.memoryCircle.updateMany(change);
  await tx.memory.updateMany(change);
}
