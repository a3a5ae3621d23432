import * as z from "zod";
import { localModelSourceSchema } from "#contracts/local-model.ts";
import { adminProcedure, router } from "../trpc.ts";

export const localModelRouter = router({
  status: adminProcedure.query(({ ctx }) => ctx.runtime.localModels.status()),

  prepare: adminProcedure
    .input(localModelSourceSchema)
    .mutation(({ ctx, input }) => ctx.runtime.localModels.prepare(input)),

  cancel: adminProcedure.mutation(({ ctx }) => ctx.runtime.localModels.cancel()),

  remove: adminProcedure
    .input(z.object({ id: z.string().max(100) }))
    .mutation(({ ctx, input }) => ctx.runtime.localModels.remove(input.id)),
});
