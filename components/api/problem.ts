import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "#api";
import { type Failure, WayfolkError } from "#contracts/errors.ts";

/** A failure that the server reported, or the one that it cannot: no answer came. */
export type Problem = Failure | { code: "OFFLINE"; detail?: undefined };

export function problemOf(error: unknown): Problem {
  if (error instanceof WayfolkError) return { code: error.code, detail: error.detail };
  return (isTRPCClientError<AppRouter>(error) && error.data?.failure) || { code: "OFFLINE" };
}
