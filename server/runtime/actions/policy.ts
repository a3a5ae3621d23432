// Agents and outside callers take one path. All that differs between them is here.
import { type Clock, dayMs, type Transaction } from "#platform";

export interface Principal {
  type: "agent" | "token";
  id: string;
}

export interface Policy {
  scopes: readonly string[];
  /** How long a request waits for its answer. */
  waitMs: number;
  /** How many requests for one action may wait at once. */
  mostPending: number;
  tokenName: string | null;
}

const agentPolicy: Policy = {
  scopes: ["action.commit.memory.propose", "action.commit.soul.grow"],
  waitMs: 7 * dayMs,
  mostPending: 5,
  tokenName: null,
};

/** As it stands now: a token that has expired or been revoked has no scope. */
export async function readPolicy(tx: Transaction, clock: Clock, { type, id }: Principal): Promise<Policy> {
  if (type === "agent") return agentPolicy;
  const token = await tx.apiToken.findFirst({
    where: { id, OR: [{ expiresAt: null }, { expiresAt: { gt: clock.now() } }] },
  });
  return { scopes: token?.scopes ?? [], waitMs: 15 * 60_000, mostPending: 20, tokenName: token?.name ?? "" };
}
