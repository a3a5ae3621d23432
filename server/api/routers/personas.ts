import * as z from "zod";
import { editSchema } from "#contracts/edit.ts";
import { personaFieldsSchema } from "#contracts/persona.ts";
import { idSchema } from "#contracts/text.ts";
import { router, sessionProcedure } from "../trpc.ts";

export const personasRouter = router({
  list: sessionProcedure.query(({ ctx }) => ctx.runtime.personas.list(ctx.account.id)),

  create: sessionProcedure
    .input(personaFieldsSchema.extend({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.personas.create(ctx.account.id, input)),

  update: sessionProcedure
    .input(editSchema(personaFieldsSchema).extend({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.personas.update(ctx.account.id, input.id, input)),

  delete: sessionProcedure
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.personas.delete(ctx.account.id, input.id)),
});
