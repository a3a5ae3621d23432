import type { Draft } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import { inAccount, recordAudit, type Transaction } from "#platform";
import { offerToWorld } from "../actions/offer-to-world.ts";
import type { SidecarEvent } from "../brain/apml/sidecar.ts";
import { askFact } from "../brain/ask-fact.ts";
import { askHook, requestedHooks } from "../brain/ask-hook.ts";
import { askStatus } from "../brain/ask-status.ts";
import type { RuntimeDeps } from "../deps.ts";
import { keepChatHooks } from "../life/chat-hooks.ts";
import { wallClockAt } from "../life/wall-clock.ts";
import { wordsOf } from "../memory/drafts.ts";
import { rememberExchange } from "../memory/remember-exchange.ts";
import { rememberMessage } from "../memory/remember-message.ts";
import { withoutFailing } from "../memory/without-failing.ts";
import type { Route } from "../models/model-call.ts";
import type { TurnPrompt } from "./prepare-prompts.ts";
import type { TurnPlan } from "./turn-plan.ts";

/** Remembers a turn's messages and the facts that its sidecar proposed. The caller holds the account's lock. */
export async function rememberTurn(
  deps: RuntimeDeps,
  tx: Transaction,
  { account, store, exchange, workflowId }: TurnPlan,
  prompt: TurnPrompt | undefined,
  reply: string,
  sidecars: SidecarEvent[],
): Promise<void> {
  if (account.memory !== "on") return;
  const proposals = sidecars.flatMap((event) => (event.type === "memory" ? event.proposal : []));
  const turn = { recalled: prompt?.recalled ?? [], window: prompt?.window ?? [], proposals };
  const setting = prompt?.setting;
  await withoutFailing(deps, tx, async () => {
    let facts: Draft[] = [];
    if (store) facts = await rememberMessage(deps, tx, store.message.id, turn);
    else if (exchange && setting) facts = await rememberExchange(deps, tx, setting, exchange, reply, turn);
    if (setting)
      await offerToWorld(deps, tx, { account, agentId: setting.agentId, causeId: workflowId }, facts);
  });
}

/** The user's message that a turn answers, with the time on their clock. */
function heardIn({ account }: TurnPlan, { window, names: [user = "", agent = ""], at }: TurnPrompt) {
  const asked = window.at(-1);
  const { date, time } = wallClockAt(at, account.timeZone ?? "UTC");
  return (
    asked?.speaker === "user" && { text: wordsOf(asked.text), names: { user, agent }, now: `${date}T${time}` }
  );
}

/** Where a model writes no sidecar, a reminder is kept with its reply, so that no later turn can cut it off. */
export function requestedIn(plan: TurnPlan, route: Route, turn: TurnPrompt): SidecarEvent[] {
  const heard = route.sidecarMode === "separate" && heardIn(plan, turn);
  return heard ? requestedHooks(heard.text, heard.now) : [];
}

/** For a model that cannot add the sidecar to its reply. */
export async function askForSidecar(
  deps: RuntimeDeps,
  plan: TurnPlan,
  route: Route,
  turn: TurnPrompt,
  reply: string,
  signal: AbortSignal,
): Promise<void> {
  const { store, account } = plan;
  if (!store) return;
  const givenUp = (error: unknown): SidecarEvent => ({
    type: "rejected",
    reason: error instanceof WayfolkError ? error.code : "given up",
  });
  const event = await askStatus(deps, route, turn.prompt, reply, signal).catch(givenUp);
  await inAccount(deps.db, account.id, async (tx) => {
    await recordSidecar(tx, deps, plan, event);
    if (event.type === "status") await store.saveStatus(tx, event.status);
  });

  const heard = heardIn(plan, turn);
  if (!heard) return;
  const questions = [
    turn.mayPlan &&
      requestedHooks(heard.text, heard.now).length === 0 &&
      (() => askHook(deps, route, heard, signal)),
    turn.setting && (() => askFact(deps, route, heard, signal)),
  ];
  for (const ask of questions) {
    if (!ask || signal.aborted) continue;
    for (const answer of await ask().catch((error: unknown) => [givenUp(error)])) {
      await inAccount(deps.db, account.id, async (tx) => {
        await recordSidecar(tx, deps, plan, answer);
        // The message may have been edited meanwhile, and its reply now hang under other words.
        const same = await tx.message.count({
          where: { id: store.message.id, parentId: store.message.parentId },
        });
        if (same && answer.type === "memory") await rememberTurn(deps, tx, plan, turn, reply, [answer]);
        if (same) await keepChatHooks(deps, tx, plan, turn, [answer]);
      });
    }
  }
}

/** The words of a fact or a hook would outlive their withdrawal in the ledger. */
function wordless(event: SidecarEvent): object {
  if (event.type === "memory") return { bank: event.proposal.bank };
  const { type, ...payload } = event;
  return event.type === "act" ? { action: event.action } : payload;
}

export function recordSidecar(tx: Transaction, { clock }: RuntimeDeps, plan: TurnPlan, event: SidecarEvent) {
  return recordAudit(tx, clock, plan.account.id, {
    category: "chat",
    type: event.type === "rejected" ? "sidecar.rejected" : "sidecar.accepted",
    causeId: plan.workflowId,
    payload: wordless(event),
  });
}
