import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "#api";
import { type Detail, type Failure, toFailure, WayfolkError } from "#contracts/errors.ts";

/** A failure that the server reported, or the one that it cannot: no answer came. */
export type Problem = Failure | ({ code: "OFFLINE" } & Detail);

export function problemOf(error: unknown): Problem {
  if (error instanceof WayfolkError) return toFailure(error);
  return (isTRPCClientError<AppRouter>(error) && error.data?.failure) || { code: "OFFLINE" };
}
