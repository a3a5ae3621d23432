import { toFailure } from "#contracts/errors.ts";
import type { RuntimeDeps } from "../deps.ts";
import { tellUsers } from "../governance/tell-users.ts";
import { withdraw } from "./withdraw.ts";

/** Tells Realm all that is due, and obeys its invalidations. While Realm is down, records wait as `pending`. */
export async function replicateDue(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  const { cognition, clock } = deps;
  const obey = (ids: string[]) =>
    withdraw(deps, {
      withdrawal: "invalidated",
      causeId: ids[0] ?? "",
      findFall: (tx) => cognition.findFall(tx, ids),
      finish: (tx, fall) =>
        tellUsers(tx, clock, { type: "memory.invalidated", moderatorName: null, reason: "" }, fall),
    });
  try {
    await cognition.followInvalidations(obey);
    while (!signal.aborted) {
      const { sent, invalidatedIds } = await cognition.replicateBatch();
      if (invalidatedIds.length > 0) await obey(invalidatedIds);
      if (sent === 0) return;
    }
  } catch (error) {
    if (toFailure(error).code !== "REALM_UNAVAILABLE") throw error;
  }
}
