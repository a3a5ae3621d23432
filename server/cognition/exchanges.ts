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
