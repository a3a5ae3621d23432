// The four verbs, as an outside caller uses them.
import * as z from "zod";
import { type ActionCall, type ActionRequest, actionVerbs, grants } from "#contracts/action.ts";
import type { Failure } from "#contracts/errors.ts";
import type { Approval } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { requireApproval, stateOf } from "./approvals.ts";
import { type Asker, authorize } from "./authorize.ts";
import { readPolicy } from "./policy.ts";
import { actions } from "./registry.ts";
import { requestAction, requireRoom } from "./request-action.ts";

async function discover({ db, clock }: RuntimeDeps, { principal }: Asker) {
  const { scopes } = await readPolicy(db, clock, principal);
  return actions
    .filter(({ name }) => grants(scopes, "discover", name))
    .map(({ name, description, sensitivity, input, output }) => ({
      name,
      description,
      sensitivity,
      verbs: actionVerbs.filter((verb) => grants(scopes, verb, name)),
      input: z.toJSONSchema(input, { io: "input" }) as object,
      output: z.toJSONSchema(output) as object,
    }));
}

async function dryRun(deps: RuntimeDeps, asker: Asker, call: ActionCall) {
  const { card } = await authorize(deps, deps.db, asker, "dry-run", call);
  return { card };
}

/** Whether `commit` would take the call now. */
async function verify(deps: RuntimeDeps, asker: Asker, call: ActionCall) {
  const authorized = await authorize(deps, deps.db, asker, "verify", call);
  await requireRoom(deps, deps.db, asker, authorized);
  return { verdict: "APPROVAL_REQUIRED" as const, inputHash: authorized.inputHash };
}

function progressOf({ clock }: RuntimeDeps, approval: Approval) {
  const { id, inputHash, expiresAt, output, failure } = approval;
  return {
    id,
    state: stateOf(approval, clock),
    inputHash,
    expiresAt: expiresAt.toISOString(),
    output: output as object | null,
    failure: failure as Failure | null,
  };
}

async function commit(deps: RuntimeDeps, asker: Asker, request: ActionRequest) {
  return progressOf(deps, await requestAction(deps, asker, { ...request, causeId: asker.principal.id }));
}

/** What has become of one of the caller's own requests. */
async function status(deps: RuntimeDeps, { account, principal }: Asker, id: string) {
  return progressOf(
    deps,
    await requireApproval(deps.db, { id, userId: account.id, principalId: principal.id }),
  );
}

export const actionUseCases = { discover, dryRun, verify, commit, status };
