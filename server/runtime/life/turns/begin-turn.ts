import { v7 as newId } from "uuid";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import type { Hook, Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { localServerOf } from "../../models/local-server.ts";
import type { Route } from "../../models/model-call.ts";
import { resolveBrain } from "../../models/resolve-brain.ts";
import { isOnInstanceKey, readCapRoom } from "../../spending/cap.ts";
import { type Charge, spend } from "../../spending/ledger.ts";
import { beginWorkflow } from "../../workflows/workflows.ts";
import { usualAppetite } from "../budget.ts";
import { announceLife, writeOnceSince } from "../journal.ts";
import type { Situation } from "../situation.ts";
import type { Hold, Run } from "../verdicts.ts";
import { changeLife, type Look, type Waking } from "./waking.ts";

/** A call whose tokens are reserved. */
export interface Begun extends Run {
  workflowId: string;
  situation: Situation;
  /** The hook that has fallen due, if one has. */
  hook: Hook | null;
  route: Route;
  charge: Charge;
  /** Whether quiet hours and spacing apply to it. */
  unasked: boolean;
}

export const remembers = ({ situation }: Begun) => situation.account.memory === "on";

/**
 * Reserves a call's tokens and starts its workflow, or else puts off or ends what has fallen due. The caller holds
 * the account's lock, and is told the route as soon as it is known.
 */
export async function beginTurn(
  deps: RuntimeDeps,
  tx: Transaction,
  waking: Waking,
  onRoute: (route: Route) => void,
): Promise<Begun | null> {
  const look = await waking.look(tx);
  if (!look) return null;
  const { situation, hook } = look;
  const { account, life, now, today } = situation;
  const anywhere = look.judge({ localServer: null, capTokens: Infinity });
  if (anywhere.type !== "run") return holdBack(deps, tx, look, anywhere);
  const route = await findRoute(deps, tx, look);
  if (!route) return null;
  onRoute(route);
  const onInstanceKey = isOnInstanceKey(account, route);
  const cap = onInstanceKey ? await readCapRoom(tx, account, now, route) : null;
  const run = look.judge({ localServer: localServerOf(route), capTokens: cap?.tokens ?? Infinity });
  if (run.type !== "run") return holdBack(deps, tx, look, run);

  const { agentId, scope } = life;
  const workflowId = newId();
  const charge = { userId: account.id, day: today.date, agentId, purse: scope, onInstanceKey };
  const unasked = !hook?.asked || run.late;
  const spacing = unasked ? { turnAt: now, turnHookId: hook?.id ?? null } : {};
  const workflow = { id: workflowId, userId: account.id, agentId, track: "life" } as const;
  const facts = { scope, hookId: hook?.id ?? null, reservedTokens: run.tokens };
  await Promise.all([
    spend(tx, charge, run.tokens),
    beginWorkflow(tx, deps, workflow, hook ? "hook" : "tick", facts),
    look.begin(tx, { ...spacing, workflowId }),
  ]);
  return { ...run, workflowId, situation, hook, route, charge, unasked };
}

async function holdBack({ clock }: RuntimeDeps, tx: Transaction, look: Look, verdict: Hold): Promise<null> {
  await look.hold(tx, verdict);
  const { life, today, now } = look.situation;
  const spent = verdict.type === "wait" && verdict.budgetSpent;
  if (spent && (await writeOnceSince(tx, today.start, now, life.id, { type: "budgetSpent" }))) {
    // Only a call can unlearn an appetite, so one that no day's budget covers would otherwise last for good.
    if (look.situation.spent.life === 0) await changeLife(tx, life.id, usualAppetite);
    await announceLife(tx, clock, life);
  }
  return null;
}

/** To have no model is to fail as with a broken one. */
async function findRoute(deps: RuntimeDeps, tx: Transaction, look: Look): Promise<Route | null> {
  const { account, life, conversation } = look.situation;
  try {
    return await resolveBrain(
      { ...deps, db: tx },
      account,
      life.agentId,
      conversation?.routeId,
      "background",
    );
  } catch (error) {
    if (!(error instanceof WayfolkError)) throw error;
    await look.fail(tx, {}, toFailure(error));
    await announceLife(tx, deps.clock, life);
    return null;
  }
}
