import { subscriptionSchema } from "#contracts/push.ts";
import { router, sessionProcedure } from "../trpc.ts";

export const pushRouter = router({
  status: sessionProcedure.query(({ ctx }) => ctx.runtime.push.readStatus(ctx.sessionId)),

  subscribe: sessionProcedure
    .input(subscriptionSchema)
    .mutation(({ ctx, input }) => ctx.runtime.push.subscribe(ctx.account.id, ctx.sessionId, input)),

  unsubscribe: sessionProcedure.mutation(({ ctx }) => ctx.runtime.push.unsubscribe(ctx.sessionId)),
});
