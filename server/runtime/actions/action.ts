import * as z from "zod";
import type { Account } from "#contracts/account.ts";
import type { Sensitivity } from "#contracts/action.ts";
import type { ApprovalCard } from "#contracts/approval.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

export interface Preview {
  agentId: string;
  card: ApprovalCard;
  /** The memory records that the request derives from. */
  sourceIds: string[];
  /** The same for requests that would have the same effect. */
  effect: unknown;
}

export interface Commitment {
  account: Account;
  /** The approval's id. */
  idempotencyKey: string;
}

export interface Action<Input = object, Output extends object = object> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  sensitivity: Sensitivity;
  /** Says what would happen as things stand, or throws why it may not. It writes nothing. */
  preview(deps: RuntimeDeps, tx: Transaction, account: Account, input: Input): Promise<Preview>;
  /** May be called again with the same key, and must then do nothing more. */
  commit(deps: RuntimeDeps, commitment: Commitment, input: Input): Promise<Output>;
}

export const defineAction = <Input extends object, Output extends object>(action: Action<Input, Output>) =>
  action;

export function parseInput(action: Action, given: unknown): object {
  const { data, error } = action.input.safeParse(given);
  if (error) throw new WayfolkError("BAD_INPUT", z.prettifyError(error).slice(0, 500).toWellFormed());
  return data;
}
