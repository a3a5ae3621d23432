import type { Account } from "#contracts/account.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Soul } from "#contracts/soul.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import type { RuntimeDeps } from "../deps.ts";
import { requireAgent } from "./agents.ts";
import { viewOf } from "./list-agents.ts";

/** An agent with its whole Soul, for the editor. */
export async function readAgent(deps: RuntimeDeps, account: Account, handleOrId: string, locale: Locale) {
  const agent = await requireAgent(deps, account, handleOrId);
  return {
    view: viewOf(account, agent, locale),
    soul: agent.soul as Soul,
    version: agent.soulVersion,
    ownedByInstance: agent.ownerId === null,
    inHub: agent.worldSlug === hubWorldSlug,
  };
}
