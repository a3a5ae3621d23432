import { v7 as newId } from "uuid";
import type { Draft } from "#cognition";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { fileRequest } from "./request-action.ts";

/**
 * A fact that a sidecar meant for the world has been stored privately, like any other. This asks its user whether
 * the agent may tell it. The caller holds the account's lock.
 */
export async function offerToWorld(
  deps: RuntimeDeps,
  tx: Transaction,
  { account, agentId, causeId }: { account: Account; agentId: string; causeId: string },
  facts: Draft[],
): Promise<void> {
  const asker = { account, principal: { type: "agent", id: agentId } } as const;
  for (const { id: memoryId, bank } of facts) {
    if (bank !== "WORLD_SHARED") continue;
    const input = { agentId, bank, memoryId };
    try {
      await fileRequest(deps, tx, asker, { id: newId(), action: "memory.propose", input, causeId });
    } catch (error) {
      // It cannot be shared, or the user has been asked enough. The turn goes on either way.
      if (!(error instanceof WayfolkError)) throw error;
    }
  }
}
