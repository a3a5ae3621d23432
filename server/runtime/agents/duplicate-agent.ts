import type { Account } from "#contracts/account.ts";
import type { Soul } from "#contracts/soul.ts";
import { type AgentSnapshot, inAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { createInHub, findRepeat } from "./add-agent.ts";
import { requireAgent } from "./agents.ts";
import { copyCard } from "./copy-card.ts";

/** A private copy of any agent in the library, with its card, the card's lorebook and the account's own books. */
export async function duplicateAgent(
  deps: RuntimeDeps,
  account: Account,
  { id, agentId }: { id: string; agentId: string },
): Promise<AgentSnapshot> {
  const original = await requireAgent(deps, account, agentId);
  const repeat = await findRepeat(deps, account, id);
  if (repeat) return repeat;
  const ownerId = account.id;
  // These come first, because they are out of sight until the agent exists.
  await inAccount(deps.db, ownerId, async (tx) => {
    await copyCard(tx, deps.clock, original.id, { agentId: id, ownerId });
    await tx.$executeRaw`
      INSERT INTO lore_links ("agentId", "bookId")
      SELECT ${id}::uuid, b.id FROM lore_links l JOIN lorebooks b ON b.id = l."bookId"
      WHERE l."agentId" = ${original.id}::uuid AND b."ownerId" = ${ownerId}::uuid
        AND b."cardAgentId" IS DISTINCT FROM l."agentId"
      ON CONFLICT DO NOTHING`;
  });
  const copy = { id, soul: original.soul as Soul, portrait: original.portrait };
  return createInHub(deps, account, copy, { copies: original.id });
}
