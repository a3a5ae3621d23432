import type { Account } from "#contracts/account.ts";
import type { Revision } from "#contracts/agent-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Soul } from "#contracts/soul.ts";
import { changedFields, fieldsOf, mergeFields } from "#contracts/soul-fields.ts";
import type { RuntimeDeps } from "../deps.ts";
import { reschedule } from "../growth/schedule.ts";
import { requireEditable } from "./agents.ts";
import { checkSoul } from "./check-soul.ts";
import { commandRealm } from "./command-realm.ts";
import { refreshAgent } from "./sync-realm.ts";

/** Saves what an editor changed. Others' changes to other fields are kept, and one to the same field is reported. */
export async function reviseSoul(
  deps: RuntimeDeps,
  account: Account,
  { agentId, baseVersion, soul }: Revision,
) {
  const { id } = await requireEditable(deps, account, agentId);
  const base = fieldsOf(await deps.realm.readSoul(id, baseVersion));
  return addVersion(deps, account, id, (newest) => {
    const { merged, conflicts } = mergeFields(base, fieldsOf(soul), fieldsOf(newest));
    if (conflicts.length > 0) throw new WayfolkError("EDIT_CONFLICT", conflicts.join(", "));
    return checkSoul(merged);
  });
}

/** An earlier Soul comes back as a new version, so restoring loses nothing. */
export async function restoreSoul(deps: RuntimeDeps, account: Account, agentId: string, version: number) {
  const { id } = await requireEditable(deps, account, agentId);
  const earlier = await deps.realm.readSoul(id, version);
  return addVersion(deps, account, id, () => earlier, version);
}

/** A Soul that equals the newest adds no version, which also makes a repeated request harmless. */
async function addVersion(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
  soulAfter: (newest: Soul) => Soul,
  restoredFrom?: number,
): Promise<{ version: number; soul: Soul }> {
  const type = restoredFrom ? "soul.restored" : "soul.revised";
  for (;;) {
    const newest = await refreshAgent(deps, agentId);
    const baseVersion = newest.soulVersion;
    const soul = soulAfter(newest.soul as Soul);
    const changed = changedFields(fieldsOf(newest.soul as Soul), fieldsOf(soul));
    if (changed.length === 0) return { version: baseVersion, soul };
    try {
      await commandRealm(deps, account, { type, agentId, details: { changed, restoredFrom } }, (command) =>
        deps.realm.reviseSoul(command, { agentId, baseVersion, soul, restoredFrom }),
      );
      if (changed.includes("growth")) await reschedule(deps, agentId);
      return { version: baseVersion + 1, soul };
    } catch (error) {
      // Another version came in between, so go again from that one.
      if (!(error instanceof WayfolkError && error.code === "EDIT_CONFLICT")) throw error;
    }
  }
}
