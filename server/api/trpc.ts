import { initTRPC, TRPCError } from "@trpc/server";
import * as z from "zod";
import { describeFailure, type Failure, statusOf, toFailure, WayfolkError } from "#contracts/errors.ts";
import { type Caller, mayChat } from "./auth/identify.ts";
import { describeIssues } from "./describe-issues.ts";
import type { Services } from "./services.ts";

export interface Context extends Services {
  caller: Caller | null;
  /** Checks the request's credentials again, for a stream that outlives them. */
  isStillSignedIn(): Promise<boolean>;
}

export function failureOf({ code, cause, message }: TRPCError): Failure {
  if (cause instanceof WayfolkError) return toFailure(cause);
  if (code === "PAYLOAD_TOO_LARGE" || (cause instanceof TRPCError && cause.code === "PAYLOAD_TOO_LARGE")) {
    return { code: "TOO_LARGE" };
  }
  if (code === "INTERNAL_SERVER_ERROR") return { code: "INTERNAL" };
  if (code === "NOT_FOUND") return { code: "NOT_FOUND" };
  return { code: "BAD_INPUT", detail: cause instanceof z.ZodError ? describeIssues(cause) : message };
}

const t = initTRPC.context<Context>().create({
  errorFormatter({ shape, error }) {
    const failure = failureOf(error);
    return {
      code: shape.code,
      message: describeFailure(failure),
      data: { httpStatus: statusOf(failure.code), failure },
    };
  },
  // Pings keep a proxy from closing an idle stream, and let a client notice a dead one.
  sse: { ping: { enabled: true, intervalMs: 15_000 }, client: { reconnectAfterInactivityMs: 40_000 } },
});

export const { router, createCallerFactory } = t;

export const publicProcedure = t.procedure;

/** For a browser's session, or a personal token with the chat scope. */
export const chatProcedure = t.procedure.use(({ ctx: { caller }, next }) => {
  if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
  if (!mayChat(caller)) throw new WayfolkError("FORBIDDEN");
  return next({ ctx: { account: caller.account } });
});

/** For a browser's session only: no token may change an account or its keys. */
export const sessionProcedure = t.procedure.use(({ ctx: { caller }, next }) => {
  if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
  if (caller.via !== "session") throw new WayfolkError("FORBIDDEN");
  return next({ ctx: { account: caller.account, sessionId: caller.sessionId } });
});

export const adminProcedure = sessionProcedure.use(({ ctx, next }) => {
  if (ctx.account.role !== "admin") throw new WayfolkError("FORBIDDEN");
  return next();
});

/** The signal that aborts when the client leaves. A call from a server component has no client to leave. */
export function untilGone(signal: AbortSignal | undefined): AbortSignal {
  return signal ?? new AbortController().signal;
}
