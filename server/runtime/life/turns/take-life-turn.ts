import { WayfolkError } from "#contracts/errors.ts";
import { type InAccount, inAccount, type Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { stoppedByUser } from "../../generation/generations.ts";
import { holdLease } from "../../generation/hold-lease.ts";
import { localServerOf, onChatAt } from "../../models/local-server.ts";
import type { Route } from "../../models/model-call.ts";
import { askModel } from "./ask-model.ts";
import { beginTurn, remembers } from "./begin-turn.ts";
import { endTurn } from "./end-turn.ts";
import type { Waking } from "./waking.ts";

/** One waking of a life: a transaction that decides and reserves, the model's call, and a transaction that settles. */
export async function takeLifeTurn(
  deps: RuntimeDeps,
  waking: Waking,
  shared: InAccount,
  closing: AbortSignal,
): Promise<void> {
  const call = new AbortController();
  let stopWatching = () => {};
  const watch = (route: Route) => {
    stopWatching();
    stopWatching = onChatAt(deps, localServerOf(route), () => call.abort(stoppedByUser));
  };
  try {
    const begun = await shared(waking.userId, (tx) => beginTurn(deps, tx, waking, watch));
    if (!begun) return;
    const interrupt = () => call.abort(new WayfolkError("INTERRUPTED"));
    if (closing.aborted) interrupt();
    closing.addEventListener("abort", interrupt);
    const releaseLease = holdLease(deps, begun.workflowId, call, () => undefined);
    const answer = await askModel(deps, begun, call.signal);
    closing.removeEventListener("abort", interrupt);
    await releaseLease();
    const end = (tx: Transaction) => endTurn(deps, tx, waking, begun, answer);
    // Remembering sets a savepoint.
    await (remembers(begun) ? inAccount(deps.db, waking.userId, end) : shared(waking.userId, end));
  } finally {
    stopWatching();
  }
}
