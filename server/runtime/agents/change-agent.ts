import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Soul } from "#contracts/soul.ts";
import type { RuntimeDeps } from "../deps.ts";
import { createInHub } from "./add-agent.ts";
import { mayEdit, requireEditable } from "./agents.ts";
import { commandRealm } from "./command-realm.ts";
import { drawnPortrait } from "./portraits/portrait-source.ts";
import { storePortrait } from "./portraits/store-portrait.ts";

type Change = Omit<Parameters<RuntimeDeps["realm"]["changeAgent"]>[1], "agentId">;

async function change(deps: RuntimeDeps, account: Account, type: string, agentId: string, details: Change) {
  await commandRealm(deps, account, { type, agentId, details }, (command) =>
    deps.realm.changeAgent(command, { agentId, ...details }),
  );
}

export async function shareAgent(deps: RuntimeDeps, account: Account, agentId: string, shared: boolean) {
  const { id } = await requireEditable(deps, account, agentId);
  await change(deps, account, shared ? "agent.shared" : "agent.unshared", id, { shared });
}

/** Without a picture, the agent gets a drawn one. */
export async function setPortrait(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
  picture?: Uint8Array,
) {
  const { id } = await requireEditable(deps, account, agentId);
  const portrait = picture ? await storePortrait(deps, picture) : drawnPortrait(id);
  await change(deps, account, "agent.portrait_changed", id, { portrait });
}

/** Takes an agent out of every library. Conversations with it stay, and `keepAgent` undoes it. */
export async function deleteAgent(deps: RuntimeDeps, account: Account, agentId: string) {
  const { id } = await requireEditable(deps, account, agentId);
  await change(deps, account, "agent.deleted", id, { retired: true });
}

/** Puts an agent back in the library: one that was deleted, or a stand-in, which becomes a private successor. */
export async function keepAgent(deps: RuntimeDeps, account: Account, id: string) {
  const agent = await deps.db.agentSnapshot.findUnique({ where: { id } });
  if (!agent || !mayEdit(account, agent)) throw new WayfolkError("NOT_FOUND");
  if (agent.standsInFor) {
    const successor = { id, soul: agent.soul as Soul, portrait: agent.portrait };
    await createInHub(deps, account, successor, { succeeds: agent.standsInFor });
  } else if (agent.retiredAt) await change(deps, account, "agent.restored", id, { retired: false });
}
