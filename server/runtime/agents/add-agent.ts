import anyAscii from "any-ascii";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Soul, SoulInput } from "#contracts/soul.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { type AgentSnapshot, sha256 } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { checkSoul } from "./check-soul.ts";
import { commandRealm } from "./command-realm.ts";
import { drawnPortrait } from "./portraits/portrait-source.ts";
import { storePortrait } from "./portraits/store-portrait.ts";

/** Adds a private agent, at home in the hub. The same id again gives the same agent. */
export async function addAgent(
  deps: RuntimeDeps,
  account: Account,
  { id, soul, portrait }: { id: string; soul: SoulInput; portrait?: Uint8Array },
): Promise<AgentSnapshot> {
  const existing = await findRepeat(deps, account, id);
  if (existing) return existing;
  return createInHub(deps, account, {
    id,
    soul: checkSoul(soul),
    portrait: portrait ? await storePortrait(deps, portrait) : drawnPortrait(id),
  });
}

/** The agent that an earlier request with this id has made. */
export async function findRepeat({ db }: RuntimeDeps, account: Account, id: string) {
  const existing = await db.agentSnapshot.findUnique({ where: { id } });
  if (existing && existing.ownerId !== account.id) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
  return existing;
}

export function createInHub(
  deps: RuntimeDeps,
  account: Account,
  agent: { id: string; soul: Soul; portrait: string },
  details?: object,
): Promise<AgentSnapshot> {
  const definition = { ...agent, ...handlesFor(agent.soul.name, agent.id), homeWorldSlug: hubWorldSlug };
  return commandRealm(deps, account, { type: "agent.created", agentId: agent.id, details }, ({ actor }) =>
    deps.realm.createAgent({ actor, idempotencyKey: `agents/${agent.id}` }, definition),
  );
}

/** A namesake's handle ends in a piece of its own id's hash, so the thousandth costs no more than the second. */
function handlesFor(name: string, id: string) {
  const latin = anyAscii(name.replaceAll(/['’\p{Extended_Pictographic}]/gu, "")).toLowerCase();
  // Shorter than an id, which it must never be taken for.
  const stem =
    latin
      .slice(0, 32)
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "agent";
  const [short, long] = [4, 16].map((length) => `${stem}-${sha256(id).slice(0, length)}`) as [string, string];
  // `/agents/new` is a page of its own.
  return { handle: stem === "new" ? short : stem, spareHandles: [short, long] };
}
