import type { Account } from "#contracts/account.ts";
import { type ActionCall, type ActionVerb, grants } from "#contracts/action.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { hashJson, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { parseInput } from "./action.ts";
import { type Principal, readPolicy } from "./policy.ts";
import { requireAction } from "./registry.ts";

/** Who asks, and on whose account. */
export interface Asker {
  account: Account;
  principal: Principal;
}

/** The checks that need no look at the action's subject: its name, the scope and the arguments' shape. */
export async function admitCall(
  { clock }: RuntimeDeps,
  tx: Transaction,
  { principal }: Asker,
  verb: ActionVerb,
  call: ActionCall,
) {
  const action = requireAction(call.action);
  const policy = await readPolicy(tx, clock, principal);
  if (!grants(policy.scopes, verb, action.name)) {
    throw new WayfolkError(
      "SCOPE_MISSING",
      because("scopeNeeded", { scope: `action.${verb}.${action.name}` }),
    );
  }
  const input = parseInput(action, call.input);
  return { action, policy, input, inputHash: hashJson({ action: action.name, input }) };
}

export async function requireAwake({ cognition }: RuntimeDeps, tx: Transaction, sourceIds: string[]) {
  const sources = await cognition.read(tx, sourceIds);
  if (sources.some(({ withdrawnAt }) => withdrawnAt)) throw new WayfolkError("MEMORY_WITHDRAWN");
  if (!sources.every(({ awake }) => awake)) throw new WayfolkError("MEMORY_DORMANT");
}

/** The gate that every call passes, and passes again when it is approved. */
export async function authorize(
  deps: RuntimeDeps,
  tx: Transaction,
  asker: Asker,
  verb: ActionVerb,
  call: ActionCall,
) {
  const admitted = await admitCall(deps, tx, asker, verb, call);
  const preview = await admitted.action.preview(deps, tx, asker.account, admitted.input);
  await requireAwake(deps, tx, preview.sourceIds);
  return { ...admitted, ...preview, effectKey: hashJson([call.action, preview.effect]) };
}

export type Authorized = Awaited<ReturnType<typeof authorize>>;
