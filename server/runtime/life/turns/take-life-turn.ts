// One waking of a life, from the first look to the last commit. Nothing is decided but under the account's lock.
import { v7 as newId } from "uuid";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import { inAccount, type Transaction } from "#platform";
import { readSnapshot } from "../../agents/snapshots.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { stoppedByUser } from "../../generation/generations.ts";
import { holdLease } from "../../generation/hold-lease.ts";
import { localServerOf, onChatAt } from "../../models/local-server.ts";
import { resolveBrain } from "../../models/resolve-brain.ts";
import { leastCallTokens, reservationFor } from "../budget.ts";
import { announceLife } from "../journal.ts";
import type { Demand } from "../verdicts.ts";
import { askModel } from "./ask-model.ts";
import { beginTurn, holdBack, type Prepared } from "./begin-turn.ts";
import { endTurn } from "./end-turn.ts";
import { prepareLifePrompt } from "./life-prompt.ts";
import type { Look, Waking } from "./waking.ts";

export async function takeLifeTurn(deps: RuntimeDeps, waking: Waking, closing: AbortSignal): Promise<void> {
  const underLock = <Result>(work: (tx: Transaction, look: Look) => Promise<Result>) =>
    inAccount(deps.db, waking.userId, async (tx) => {
      const look = await waking.look(tx);
      return look && work(tx, look);
    });

  const first = await waking.look(deps.db);
  if (!first) return;
  let prepared: Prepared | Demand;
  try {
    prepared = await prepare(deps, first);
  } catch (error) {
    if (!(error instanceof WayfolkError)) deps.log.error({ err: error }, "a life prompt could not be made");
    await underLock(async (tx, look) => {
      if (await holdBack(deps, tx, look, anyCall)) return;
      const { life } = look.situation;
      await tx.life.updateMany({ where: { id: life.id }, data: await look.fail(tx, toFailure(error)) });
      await announceLife(tx, deps.clock, life);
    });
    return;
  }
  if (!("prompt" in prepared)) {
    await underLock(async (tx, look) => {
      // Whatever held it back may have gone meanwhile.
      if (!(await holdBack(deps, tx, look, prepared)))
        await look.hold(tx, { type: "wait", until: look.situation.now });
    });
    return;
  }

  const call = new AbortController();
  const stopWatching = onChatAt(deps, prepared.localServer, () => call.abort(stoppedByUser));
  const interrupt = () => call.abort(new WayfolkError("INTERRUPTED"));
  closing.addEventListener("abort", interrupt);
  try {
    const begun = !closing.aborted && (await underLock((tx, look) => beginTurn(deps, tx, look, prepared)));
    if (!begun) return;
    const releaseLease = holdLease(deps, begun.workflowId, call, () => undefined);
    const answer = await askModel(deps, begun.route, begun.prompt, call.signal).finally(releaseLease);
    await inAccount(deps.db, waking.userId, (tx) => endTurn(deps, tx, waking, begun, answer));
  } finally {
    closing.removeEventListener("abort", interrupt);
    stopWatching();
  }
}

const anyCall: Demand = { tokens: leastCallTokens, localServer: null };

/** The prompt, or else the least call that may not be made now. */
async function prepare(deps: RuntimeDeps, { situation, hook, judge }: Look): Promise<Prepared | Demand> {
  if (judge(anyCall).type !== "run") return anyCall;
  const { account, life, conversation, agentStamp } = situation;
  const [agent, route] = await Promise.all([
    readSnapshot(deps, deps.db, life.agentId, agentStamp),
    resolveBrain(deps, account, life.agentId, conversation?.routeId, "background"),
  ]);
  const least = { ...anyCall, localServer: localServerOf(route) };
  const verdict = judge(least);
  if (verdict.type !== "run") return least;
  const moment = { workflowId: newId(), situation, agent, route, due: hook && { hook, late: verdict.late } };
  const prompt = await prepareLifePrompt(deps, moment);
  return { ...moment, ...least, prompt, tokens: reservationFor(prompt, life.tokenRatio) };
}
