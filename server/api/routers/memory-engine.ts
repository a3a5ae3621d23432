import * as z from "zod";
import { engineChangeSchema, hindsightAddressSchema } from "#contracts/memory-engine.ts";
import { adminProcedure, router } from "../trpc.ts";

export const memoryEngineRouter = router({
  status: adminProcedure.query(({ ctx }) => ctx.cognition.engine.status()),

  configure: adminProcedure
    .input(engineChangeSchema)
    .mutation(({ ctx, input }) => ctx.cognition.engine.configure(ctx.account.id, input)),

  test: adminProcedure
    .input(hindsightAddressSchema)
    .mutation(({ ctx, input }) => ctx.cognition.engine.testHindsight(input)),

  abandon: adminProcedure
    .input(z.object({ id: z.hex().max(100) }))
    .mutation(({ ctx, input }) => ctx.cognition.engine.abandonLeftover(ctx.account.id, input.id)),
});
