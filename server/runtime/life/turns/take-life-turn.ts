import type PQueue from "p-queue";
import { WayfolkError } from "#contracts/errors.ts";
import { inAccount } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { stoppedByUser } from "../../generation/generations.ts";
import { holdLease } from "../../generation/hold-lease.ts";
import { localServerOf, onChatAt } from "../../models/local-server.ts";
import type { Route } from "../../models/model-call.ts";
import { askModel } from "./ask-model.ts";
import { beginTurn } from "./begin-turn.ts";
import { endTurn } from "./end-turn.ts";
import type { Waking } from "./waking.ts";

/** One waking of a life: a transaction that decides and reserves, the model's call, and a transaction that settles. */
export async function takeLifeTurn(
  deps: RuntimeDeps,
  waking: Waking,
  starts: PQueue,
  closing: AbortSignal,
): Promise<void> {
  const call = new AbortController();
  let stopWatching = () => {};
  const watch = (route: Route) => {
    stopWatching = onChatAt(deps, localServerOf(route), () => call.abort(stoppedByUser));
  };
  try {
    const begun = await starts.add(
      async () =>
        !closing.aborted && inAccount(deps.db, waking.userId, (tx) => beginTurn(deps, tx, waking, watch)),
    );
    if (!begun) return;
    const interrupt = () => call.abort(new WayfolkError("INTERRUPTED"));
    if (closing.aborted) interrupt();
    closing.addEventListener("abort", interrupt);
    const releaseLease = holdLease(deps, begun.workflowId, call, () => undefined);
    const answer = await askModel(deps, begun, call.signal);
    closing.removeEventListener("abort", interrupt);
    await releaseLease();
    await inAccount(deps.db, waking.userId, (tx) => endTurn(deps, tx, waking, begun, answer));
  } finally {
    stopWatching();
  }
}
