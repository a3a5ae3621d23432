import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { LifeRequest } from "#contracts/life-requests.ts";
import type { Transaction } from "#platform";
import { knownTo, mayEdit, requireEditable } from "../agents/agents.ts";
import { findLife } from "./lives.ts";

export async function requireKnown(tx: Transaction, account: Account, id: string) {
  const select = { id: true, ownerId: true, retiredAt: true };
  const agent = await tx.agentSnapshot.findFirst({ where: { id, ...knownTo(account) }, select });
  if (!agent) throw new WayfolkError("NOT_FOUND");
  return { ...agent, mayEdit: !agent.retiredAt && mayEdit(account, agent) };
}

/** Null until it has first been needed. A world life is for those who may edit its agent. */
export async function findOwnLife(tx: Transaction, account: Account, { agentId, scope }: LifeRequest) {
  if (scope === "world") await requireEditable({ db: tx }, account, agentId);
  else await requireKnown(tx, account, agentId);
  return findLife(tx, account.id, agentId, scope);
}

/** Another person's hook is reported exactly like one that does not exist. */
export async function requireHookOwner(tx: Transaction, account: Account, id: string) {
  const life = await tx.hook.findUnique({ where: { id } }).life();
  const mine =
    life?.scope === "world"
      ? (await requireKnown(tx, account, life.agentId)).mayEdit
      : life?.userId === account.id;
  if (!life || !mine) throw new WayfolkError("NOT_FOUND");
  return life;
}
