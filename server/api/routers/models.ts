import * as z from "zod";
import { editSchema } from "#contracts/edit.ts";
import { apiKeySchema, keySourceSchema, routeSettingsSchema } from "#contracts/route.ts";
import { idSchema } from "#contracts/text.ts";
import { router, sessionProcedure, untilGone } from "../trpc.ts";

// Whatever carries a key is a mutation, which keeps the key out of URLs and access logs.
export const modelsRouter = router({
  routes: sessionProcedure.query(({ ctx }) => ctx.runtime.routes.list(ctx.account)),

  create: sessionProcedure
    .input(z.object({ settings: routeSettingsSchema, apiKey: apiKeySchema.optional() }))
    .mutation(({ ctx, input }) => ctx.runtime.routes.create(ctx.account, input.settings, input.apiKey)),

  update: sessionProcedure
    .input(editSchema(routeSettingsSchema).extend({ id: idSchema, apiKey: apiKeySchema.optional() }))
    .mutation(({ ctx, input }) => ctx.runtime.routes.update(ctx.account, input.id, input, input.apiKey)),

  delete: sessionProcedure
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.routes.delete(ctx.account, input.id)),

  discover: sessionProcedure
    .input(keySourceSchema.extend(routeSettingsSchema.pick({ provider: true, baseUrl: true }).shape))
    .mutation(({ ctx, input }) => ctx.runtime.routes.listModels(ctx.account, input, input)),

  test: sessionProcedure
    .input(keySourceSchema.extend({ settings: routeSettingsSchema }))
    .mutation(({ ctx, input, signal }) =>
      ctx.runtime.routes.test(ctx.account, input.settings, input, untilGone(signal)),
    ),
});
