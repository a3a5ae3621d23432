import type { Transaction } from "#platform";
import { promptVersion } from "../../brain/prompt/assemble-prompt.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { isOnInstanceKey, readCapRoom } from "../../spending/cap.ts";
import { type Charge, spend } from "../../spending/ledger.ts";
import { beginWorkflow } from "../../workflows/workflows.ts";
import { announceLife, writeOnceSince } from "../journal.ts";
import { type Demand, outOfBudget, type Verdict } from "../verdicts.ts";
import type { LifePrompt, Moment } from "./life-prompt.ts";
import type { Look } from "./waking.ts";

/** A call that is ready to be made. `tokens` is what it must reserve. */
export interface Prepared extends Moment, Demand {
  prompt: LifePrompt;
}

export interface Begun extends Prepared {
  charge: Charge;
  /** Whether quiet hours and spacing apply to it. */
  unasked: boolean;
}

async function apply(
  { clock }: RuntimeDeps,
  tx: Transaction,
  look: Look,
  verdict: Verdict,
): Promise<boolean> {
  if (verdict.type === "run") return false;
  await look.hold(tx, verdict);
  const { life, today, now } = look.situation;
  const spent = verdict.type === "wait" && verdict.budgetSpent;
  if (spent && (await writeOnceSince(tx, today.start, now, life.id, { type: "budgetSpent" }))) {
    await announceLife(tx, clock, life);
  }
  return true;
}

/** Puts off or ends what may not run now, and returns whether it did. */
export const holdBack = (deps: RuntimeDeps, tx: Transaction, look: Look, demand: Demand) =>
  apply(deps, tx, look, look.judge(demand));

/** Reserves the call's tokens and starts its workflow, if it may still be made. The caller holds the account's lock. */
export async function beginTurn(
  deps: RuntimeDeps,
  tx: Transaction,
  look: Look,
  call: Prepared,
): Promise<Begun | null> {
  const { situation, hook } = look;
  const { account, life, now, today } = situation;
  const { workflowId, route, tokens, due } = call;
  const verdict = look.judge(call);
  if (await apply(deps, tx, look, verdict)) return null;
  const late = verdict.type === "run" && verdict.late;
  if (due && due.late !== late) {
    await look.hold(tx, { type: "wait", until: now });
    return null;
  }
  const onInstanceKey = isOnInstanceKey(account, route);
  const cap = onInstanceKey ? await readCapRoom(tx, account, now, route) : null;
  if (cap && cap.tokens < tokens && (await apply(deps, tx, look, outOfBudget(situation)))) return null;

  const { agentId, scope: purse } = life;
  const charge = { userId: account.id, day: today.date, agentId, purse, onInstanceKey };
  await spend(tx, charge, tokens);
  const workflow = { id: workflowId, userId: account.id, agentId, track: "life" } as const;
  await beginWorkflow(tx, deps, workflow, hook ? "hook" : "tick", referencesOf(call));
  const unasked = !hook?.asked || late;
  const spacing = unasked ? { turnAt: now, turnHookId: hook?.id ?? null } : {};
  await tx.life.updateMany({
    where: { id: life.id },
    data: { ...(await look.begin(tx)), ...spacing, workflowId },
  });
  return { ...call, charge, unasked };
}

/** What a prompt was made from, with no copy of anyone's words. */
function referencesOf({ situation, agent, route, due, prompt, tokens }: Prepared) {
  const { id, provider, model, sidecarMode } = route;
  return {
    scope: situation.life.scope,
    hookId: due?.hook.id ?? null,
    reservedTokens: tokens,
    route: { id, provider, model, sidecarMode },
    soulVersion: agent.soulVersion,
    messageIds: prompt.window.flatMap((line) => line.id ?? []),
    memoryIds: prompt.recalled.map((record) => record.id),
    noteIds: prompt.notes.map((note) => note.id),
    prompt: { version: promptVersion, hash: prompt.hash },
  };
}
