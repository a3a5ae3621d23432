import { NIL as noAgent } from "uuid";
import type { LifeScope } from "#contracts/life.ts";
import type { Transaction } from "#platform";
import { gathered, Prisma } from "#platform";

/** The line of the ledger that a call is charged to. */
export interface Charge {
  userId: string;
  /** The user's own date when the call began. */
  day: string;
  agentId: string | null;
  purse: "chat" | LifeScope;
  onInstanceKey: boolean;
}

const addSpending = gathered<Charge & { tokens: number; usd: number }>(
  '"userId" uuid, day text, "agentId" uuid, purse "Purse", "onInstanceKey" boolean, tokens bigint, usd float8',
  Prisma.sql`
    INSERT INTO spending AS spent ("userId", day, "agentId", purse, "onInstanceKey", tokens, usd)
    SELECT "userId", day, "agentId", purse, "onInstanceKey", tokens, usd FROM given
    ON CONFLICT ("userId", day, "agentId", purse, "onInstanceKey")
      DO UPDATE SET tokens = spent.tokens + excluded.tokens, usd = spent.usd + excluded.usd`,
  ({ userId }) => userId,
);

/** Adds to a day's spending. Settling a reservation adds the difference, which is mostly negative. */
export async function spend(tx: Transaction, charge: Charge, tokens: number, usd = 0): Promise<void> {
  await addSpending(tx, { ...charge, agentId: charge.agentId ?? noAgent, tokens, usd });
}
