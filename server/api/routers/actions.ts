import * as z from "zod";
import { actionCallSchema, actionRequestSchema } from "#contracts/action.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { idSchema } from "#contracts/text.ts";
import { publicProcedure, router } from "../trpc.ts";

/** For a token with some action scope. Whether it has the right one is the fabric's to say. */
const principalProcedure = publicProcedure.use(({ ctx: { caller }, next }) => {
  if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
  if (caller.via !== "token" || !caller.scopes.some((scope) => scope.startsWith("action."))) {
    throw new WayfolkError("FORBIDDEN");
  }
  const principal = { type: "token", id: caller.tokenId } as const;
  return next({ ctx: { asker: { account: caller.account, principal } } });
});

export const actionsRouter = router({
  discover: principalProcedure.query(({ ctx }) => ctx.runtime.actions.discover(ctx.asker)),

  // Mutations, so that their words travel in a body and never in an address.
  dryRun: principalProcedure
    .input(actionCallSchema)
    .mutation(({ ctx, input }) => ctx.runtime.actions.dryRun(ctx.asker, input)),

  verify: principalProcedure
    .input(actionCallSchema)
    .mutation(({ ctx, input }) => ctx.runtime.actions.verify(ctx.asker, input)),

  commit: principalProcedure
    .input(actionRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.actions.commit(ctx.asker, input)),

  status: principalProcedure
    .input(z.object({ id: idSchema }))
    .query(({ ctx, input }) => ctx.runtime.actions.status(ctx.asker, input.id)),
});
