import { v7 as newId } from "uuid";
import type { MemoryCircle, Transaction } from "#platform";
import type { CognitionDeps } from "./deps.ts";

/** An agent with one of a user's personas, and the story that they are in, if any. */
export interface PrivateAudience {
  userId: string;
  agentId: string;
  personaId: string | null;
  storyId: string | null;
}

export type Audience = PrivateAudience | { worldId: string };

export const keyOf = (audience: Audience) => ({
  userId: null,
  agentId: null,
  personaId: null,
  storyId: null,
  worldId: null,
  ...audience,
});

export function audienceOf({ userId, agentId, personaId, storyId, worldId }: MemoryCircle): Audience {
  return userId && agentId ? { userId, agentId, personaId, storyId } : { worldId: worldId ?? "" };
}

export function findCircles({ db }: CognitionDeps, audiences: Audience[]): Promise<MemoryCircle[]> {
  return db.memoryCircle.findMany({ where: { OR: audiences.map(keyOf) } });
}

/** Takes the next numbers in a circle's changes. Its row stays locked, so that they are in commit order. */
export async function takeSeqs(tx: Transaction, audience: Audience, count: number) {
  const { userId, agentId, personaId, storyId, worldId } = keyOf(audience);
  const [circle] = await tx.$queryRaw<[{ circleId: string; lastSeq: number }]>`
    INSERT INTO memory_circles (id, "userId", "agentId", "personaId", "storyId", "worldId", head)
    VALUES (${newId()}::uuid, ${userId}::uuid, ${agentId}::uuid, ${personaId}::uuid, ${storyId}::uuid, ${worldId}::uuid, ${count}::int)
    ON CONFLICT ("userId", "agentId", "personaId", "storyId", "worldId")
      DO UPDATE SET head = memory_circles.head + excluded.head
    RETURNING id AS "circleId", head - ${count}::int AS "lastSeq"`;
  return circle;
}
