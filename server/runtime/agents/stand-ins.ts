// When a shared agent is withdrawn, each of its users' conversations move to a stand-in that holds what they last
// saw. So nothing that reads a conversation's agent can meet the owner's later edits.

import { v7 as newId } from "uuid";
import { type AgentSnapshot, announce, type Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { handOverLife } from "../life/lives.ts";
import { copyCard } from "./copy-card.ts";

export async function leaveStandIn(deps: RuntimeDeps, tx: Transaction, agent: AgentSnapshot, userId: string) {
  const { clock } = deps;
  const id = newId();
  const own = { id, handle: id, stamp: id, ownerId: userId, shared: false, retiredAt: clock.now() };
  const standIn = { ...agent, ...own, standsInFor: agent.id } as Prisma.AgentSnapshotCreateManyInput;
  await tx.agentSnapshot.createMany({ data: [standIn] });
  await moveUser(deps, tx, userId, agent.id, id);
  await copyCard(tx, clock, agent.id, { agentId: id, ownerId: userId });
}

/** The agent is shared again, and takes back the conversations of a user who has not made the stand-in their own. */
export async function dismissStandIn(
  deps: RuntimeDeps,
  tx: Transaction,
  agent: AgentSnapshot,
  userId: string,
) {
  const where = { standsInFor: agent.id, ownerId: userId };
  for (const { id } of await tx.agentSnapshot.findMany({ where, select: { id: true } })) {
    // A book that the user has written in stays theirs.
    await tx.lorebook.deleteMany({ where: { cardAgentId: id, revision: 1 } });
    await tx.lorebook.updateMany({ where: { cardAgentId: id }, data: { cardAgentId: null } });
    await tx.agentCard.deleteMany({ where: { agentId: id } });
    await moveUser(deps, tx, userId, id, agent.id);
    await tx.agentSnapshot.deleteMany({ where: { id } });
  }
}

/** Moves what one user has with an agent: conversations, memories, Life, Brain and the links to their own books. */
async function moveUser(deps: RuntimeDeps, tx: Transaction, userId: string, fromId: string, toId: string) {
  const { clock, cognition } = deps;
  await cognition.handOver(tx, userId, fromId, toId);
  await handOverLife(tx, userId, fromId, toId);
  const moved = await tx.conversationAnchor.updateManyAndReturn({
    where: { userId, agentId: fromId },
    data: { agentId: toId, revision: { increment: 1 } },
    select: { id: true },
  });
  await tx.$executeRaw`
    WITH brain AS (
      UPDATE brains SET "agentId" = ${toId}::uuid WHERE "userId" = ${userId}::uuid AND "agentId" = ${fromId}::uuid
        AND NOT EXISTS (SELECT FROM brains WHERE "userId" = ${userId}::uuid AND "agentId" = ${toId}::uuid)
    ), links AS (
      DELETE FROM lore_links l USING lorebooks b
      WHERE l."agentId" = ${fromId}::uuid AND b.id = l."bookId" AND b."ownerId" = ${userId}::uuid RETURNING b.id
    )
    INSERT INTO lore_links ("agentId", "bookId") SELECT ${toId}::uuid, id FROM links ON CONFLICT DO NOTHING`;
  await announce(
    tx,
    clock,
    userId,
    moved.map(({ id }) => ({ subject: "conversation", subjectId: id })),
  );
}
