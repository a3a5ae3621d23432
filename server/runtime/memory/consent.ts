import type { Account } from "#contracts/account.ts";
import { inAccount, recordMemoryConsent } from "#platform";
import { withdrawSuggestedFacts } from "../actions/withdraw-approvals.ts";
import type { RuntimeDeps } from "../deps.ts";
import { eraseJournals } from "../life/journal.ts";
import { eraseRecords } from "./erase.ts";
import { endLearning } from "./learning.ts";

/** Turning memory off keeps what is there, unused, until it is turned on again or erased. */
export function setConsent(deps: RuntimeDeps, userId: string, consents: boolean): Promise<Account> {
  return inAccount(deps.db, userId, async (tx) => {
    if (!consents) await endLearning(deps, tx, userId);
    return recordMemoryConsent(tx, deps.clock, userId, consents);
  });
}

/** Erases all that one agent, or every agent, remembers of a user. The chats stay. */
export async function eraseMemories(deps: RuntimeDeps, userId: string, agentId?: string): Promise<void> {
  await inAccount(deps.db, userId, async (tx) => {
    await endLearning(deps, tx, userId, agentId);
    await withdrawSuggestedFacts(tx, deps.clock, userId, agentId);
    await eraseJournals(tx, deps.clock, userId, agentId);
  });
  await eraseRecords(deps, { userId, where: { agentId }, afresh: true });
}
