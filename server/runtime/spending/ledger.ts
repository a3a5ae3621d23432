import { NIL as noAgent } from "uuid";
import type { LifeScope } from "#contracts/life.ts";
import type { Transaction } from "#platform";
import { Prisma, write } from "#platform";

/** The line of the ledger that a call is charged to. */
export interface Charge {
  userId: string;
  /** The user's own date when the call began. */
  day: string;
  agentId: string | null;
  purse: "chat" | LifeScope;
  onInstanceKey: boolean;
}

/** Adds to a day's spending. Settling a reservation adds the difference, which is mostly negative. */
export async function spend(tx: Transaction, charge: Charge, tokens: number, usd = 0): Promise<void> {
  const { userId, day, agentId, purse, onInstanceKey } = charge;
  await write(tx, {
    spent_today: Prisma.sql`
      INSERT INTO spending AS spent ("userId", day, "agentId", purse, "onInstanceKey", tokens, usd)
      VALUES (${userId}::uuid, ${day}, ${agentId ?? noAgent}::uuid, ${purse}::"Purse", ${onInstanceKey}, ${tokens}::bigint, ${usd}::float8)
      ON CONFLICT ("userId", day, "agentId", purse, "onInstanceKey")
        DO UPDATE SET tokens = spent.tokens + excluded.tokens, usd = spent.usd + excluded.usd RETURNING 1`,
  });
}
