import type { Outcome } from "#contracts/frames.ts";
import { hashJson, inAccount, sleep, type Transaction } from "#platform";
import type { SidecarEvent } from "../brain/apml/sidecar.ts";
import type { RuntimeDeps } from "../deps.ts";
import { keepChatHooks } from "../life/chat-hooks.ts";
import type { Route } from "../models/model-call.ts";
import { endWorkflow, interruption, outcomeOf } from "../workflows/workflows.ts";
import { type Generation, stoppedByUser } from "./generations.ts";
import { holdLease } from "./hold-lease.ts";
import { LiveReply } from "./live-reply.ts";
import type { TurnPrompt } from "./prepare-prompts.ts";
import { askForSidecar, recordSidecar, rememberTurn, requestedIn } from "./sidecar-effects.ts";
import type { TurnPlan } from "./turn-plan.ts";
import { type WrittenReply, writeReply } from "./write-reply.ts";

const saveRetryMs = 1000;

/** Runs an accepted turn to its end. It belongs to the server: no request has to stay open for it. */
export function startGeneration(deps: RuntimeDeps, plan: TurnPlan): Generation {
  const message = plan.store?.message;
  for (const earlier of deps.generations.of(plan.account.id)) {
    // An ended reply that is still here is asking for its sidecar, which must not keep a new reply waiting.
    if (earlier.reply.outcome) earlier.controller.abort(stoppedByUser);
  }
  const reply = new LiveReply(message);
  const controller = new AbortController();
  const finished = run(deps, plan, reply, controller).catch((error: unknown) => {
    deps.log.error({ err: error, workflowId: plan.workflowId }, "a generation could not be saved");
    if (!reply.outcome) reply.end(interruption);
  });
  const generation = { reply, message, controller, finished };
  deps.generations.add(plan.account.id, generation);
  return generation;
}

/** Nothing keeps the reply for whoever asked, so their leaving stops it. */
export function startUnstoredGeneration(deps: RuntimeDeps, gone: AbortSignal, plan: TurnPlan): Generation {
  const generation = startGeneration(deps, plan);
  const stop = () => generation.controller.abort(stoppedByUser);
  if (gone.aborted) stop();
  gone.addEventListener("abort", stop);
  return generation;
}

/** What a generation leaves to be saved beside its text. */
interface Traces {
  sidecars: SidecarEvent[];
  sent?: [Route, TurnPrompt];
}

async function run(deps: RuntimeDeps, plan: TurnPlan, reply: LiveReply, controller: AbortController) {
  const signal = AbortSignal.any([controller.signal, deps.generations.closing]);
  const releaseLease = holdLease(deps, plan.workflowId, controller, () => plan.store?.saveProgress(reply));
  const traces: Traces = { sidecars: [] };
  let written: WrittenReply | undefined;
  let outcome: Outcome;
  try {
    written = await writeReply(deps, plan, reply, signal, {
      onPrompt(...sent) {
        traces.sent = sent;
      },
      onSidecar: (event) => traces.sidecars.push(event),
    });
    outcome = { status: "complete", finishReason: written.finishReason, usage: written.usage, failure: null };
  } catch (error) {
    outcome = outcomeOf(error, error === stoppedByUser);
    if (outcome.failure?.code === "INTERNAL") deps.log.error({ err: error }, "a generation failed");
  }
  await releaseLease();
  outcome = await saveUntilStored(deps, plan, reply, outcome, traces);
  reply.end(outcome);
  if (written?.route.sidecarMode === "separate" && traces.sent) {
    await askForSidecar(deps, plan, ...traces.sent, reply.text, signal);
  }
}

/** One transaction ends the message, the workflow and its audit trail. It waits out a database that is away. */
async function saveUntilStored(
  deps: RuntimeDeps,
  plan: TurnPlan,
  reply: LiveReply,
  outcome: Outcome,
  { sidecars, sent }: Traces,
): Promise<Outcome> {
  const { db, clock, generations } = deps;
  const workflow = { id: plan.workflowId, userId: plan.account.id };
  const status = sidecars.find((event) => event.type === "status")?.status ?? null;
  const rejection = sidecars.find((event) => event.type === "rejected");
  const save = async (tx: Transaction): Promise<Outcome> => {
    const { state, leaseUntil } = await tx.workflow.findUniqueOrThrow({ where: { id: workflow.id } });
    // Ended already: given up for lost by a sweep, or saved by an attempt whose answer never came back.
    const standing = leaseUntil || state === "COMPLETED" ? outcome : interruption;
    if (leaseUntil) {
      if (rejection) await recordSidecar(tx, deps, plan, rejection);
      await endWorkflow(tx, deps, workflow, outcome, {
        replyHash: hashJson(reply.text),
        presentation: status,
      });
    }
    if (sent) await plan.store?.savePrompt(tx, ...sent);
    await plan.store?.saveOutcome(tx, reply, standing, status);
    await rememberTurn(deps, tx, plan, sent?.[1], reply.text, sidecars);
    if (leaseUntil && sent)
      await keepChatHooks(deps, tx, plan, sent[1], [...sidecars, ...requestedIn(plan, ...sent)]);
    return standing;
  };
  for (;;) {
    try {
      return await inAccount(db, workflow.userId, save);
    } catch (error) {
      const databaseIsBack = await deps.pool.query("SELECT 1").then(Boolean, () => false);
      if (databaseIsBack) return await inAccount(db, workflow.userId, save);
      if (generations.closing.aborted) throw error;
      await sleep(clock, saveRetryMs, generations.closing);
    }
  }
}
