// A client that keeps its own history has no messages here. Its exchanges are known by the hash of what led to them.
import type { MemoryRow, Transaction } from "#platform";
import { type Audience, keyOf } from "./circles.ts";
import type { CognitionDeps } from "./deps.ts";

/** Leaves awake only the reply with this text, and returns all the exchange's records. */
export async function chooseReply(
  _: CognitionDeps,
  tx: Transaction,
  audience: Audience,
  { exchange, text }: { exchange: string; text: string | null },
): Promise<MemoryRow[]> {
  const circle = await tx.memoryCircle.findFirst({ where: keyOf(audience) });
  if (!circle) return [];
  await tx.$executeRaw`
    UPDATE memories SET "passedOver" = text IS DISTINCT FROM ${text}::text
    WHERE "circleId" = ${circle.id}::uuid AND exchange = ${exchange} AND speaker = 'agent' AND "withdrawnAt" IS NULL`;
  return tx.memory.findMany({ where: { circleId: circle.id, exchange } });
}

/**
 * The client has gone on from a reply, perhaps with its end trimmed. It then stays, even if another chat opens with
 * the same words.
 */
export async function keepReply(
  _: CognitionDeps,
  tx: Transaction,
  audience: Audience,
  { exchange, text }: { exchange: string; text: string },
): Promise<void> {
  const circle = await tx.memoryCircle.findFirst({ where: keyOf(audience) });
  if (!circle || !text) return;
  const where = { circleId: circle.id, exchange, speaker: "agent", withdrawnAt: null } as const;
  const kept = (await tx.memory.findMany({ where })).find((reply) => reply.text.startsWith(text));
  if (!kept) return;
  await tx.memory.updateMany({ where, data: { passedOver: true } });
  await tx.memory.updateMany({ where: { id: kept.id }, data: { passedOver: false, exchange: null } });
}
