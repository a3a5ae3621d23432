import { TRPCError } from "@trpc/server";
import { toFailure } from "#contracts/errors.ts";
import { failureOf } from "../../server/api/trpc.ts";

/** "ok", or the code that a call through the API or to a domain was refused with. */
export async function outcomeOf(call: Promise<unknown>) {
  try {
    await call;
    return "ok";
  } catch (error) {
    return error instanceof TRPCError ? failureOf(error).code : toFailure(error).code;
  }
}

/** For calls that race, where it is not known which will win. */
export const sortedOutcomesOf = async (calls: Promise<unknown>[]) =>
  (await Promise.all(calls.map(outcomeOf))).sort();
