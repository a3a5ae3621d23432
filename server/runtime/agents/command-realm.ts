import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { type AgentSnapshot, inAccount, recordAudit } from "#platform";
import type { Command } from "#realm";
import type { RuntimeDeps } from "../deps.ts";
import { refreshAgent } from "./sync-realm.ts";

/** Runs a command on an agent in the account's name, audits it, and returns the agent as it then is. */
export async function commandRealm(
  deps: RuntimeDeps,
  account: Account,
  { type, agentId, details }: { type: string; agentId: string; details?: object },
  run: (command: Command) => Promise<object>,
): Promise<AgentSnapshot> {
  const actor = { userId: account.id, isAdmin: account.role === "admin" };
  const payload = { ...details, ...(await run({ actor, idempotencyKey: newId() })) };
  await inAccount(deps.db, account.id, (tx) =>
    recordAudit(tx, deps.clock, account.id, { category: "governance", type, causeId: agentId, payload }),
  );
  return refreshAgent(deps, agentId);
}
