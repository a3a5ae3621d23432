import { WayfolkError } from "#contracts/errors.ts";
import { recordAudit, type Transaction } from "#platform";
import { lifeActions } from "../actions/registry.ts";
import type { ActEvent } from "../brain/apml/acts.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Acting } from "./acting.ts";

/**
 * Carries out what a model proposed, as far as it is offered, in the registry's order. One refusal does not stop the
 * rest. Returns how many acts were done. The caller holds the account's lock.
 */
export async function performActs(deps: RuntimeDeps, tx: Transaction, acting: Acting, acts: ActEvent[]) {
  let done = 0;
  for (const action of lifeActions) {
    for (const { input } of acts.filter((act) => act.action === action.name)) {
      let refusal: string | undefined;
      try {
        if (!action.isOffered(acting)) throw new WayfolkError("SCOPE_MISSING");
        await action.perform(deps, tx, acting, input);
        done++;
      } catch (error) {
        if (!(error instanceof WayfolkError)) throw error;
        refusal = error.code;
      }
      await recordAudit(tx, deps.clock, acting.situation.account.id, {
        category: acting.track,
        type: refusal ? "act.refused" : "act.done",
        causeId: acting.workflowId,
        payload: { action: action.name, refusal },
      });
    }
  }
  return done;
}
