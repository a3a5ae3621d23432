import { v7 as newId } from "uuid";
import { WayfolkError } from "#contracts/errors.ts";
import { hashJson, inAccount } from "#platform";
import type { ApmlEvent } from "../brain/apml/apml-parser.ts";
import { gatherAnswer } from "../brain/gather-answer.ts";
import { type Thought, think } from "../brain/think.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Route } from "../models/model-call.ts";
import { beginWorkflow, endWorkflow, outcomeOf, type WorkflowRequest } from "../workflows/workflows.ts";
import { holdLease } from "./hold-lease.ts";

export interface Errand {
  /** For a caller that will name the workflow as a cause. */
  id?: string;
  request: WorkflowRequest;
  userId: string;
  agentId: string | null;
}

/** A call to a model that is no part of a conversation, as an audited workflow. Returns the whole answer. */
export async function askInBackground(
  deps: RuntimeDeps,
  { id = newId(), request: kind, userId, agentId }: Errand,
  route: Route,
  request: Thought,
  hear?: (event: ApmlEvent) => void,
): Promise<string> {
  const workflow = { id, userId, agentId };
  await inAccount(deps.db, userId, (tx) => beginWorkflow(tx, deps, workflow, kind));
  const lost = new AbortController();
  const releaseLease = holdLease(deps, workflow.id, lost, () => undefined);
  const signal = AbortSignal.any([request.signal, lost.signal]);
  const facts = { route: { id: route.id, model: route.model }, promptHash: hashJson(request.prompt) };
  const answer = gatherAnswer();
  try {
    const finish = await think(deps, route, { ...request, signal, background: true }, (event) => {
      answer.hear(event);
      hear?.(event);
    }).finally(releaseLease);
    if (!answer.text && !request.readRoot) throw new WayfolkError("MODEL_EMPTY_REPLY");
    const outcome = { ...finish, status: "complete", failure: null } as const;
    await inAccount(deps.db, userId, (tx) => endWorkflow(tx, deps, workflow, outcome, facts));
    return answer.text;
  } catch (error) {
    const outcome = outcomeOf(error, request.signal.aborted);
    if (!lost.signal.aborted)
      await inAccount(deps.db, userId, (tx) => endWorkflow(tx, deps, workflow, outcome, facts));
    throw error;
  }
}
