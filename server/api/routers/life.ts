import * as z from "zod";
import { editSchema } from "#contracts/edit.ts";
import {
  configureRequestSchema,
  lifePreferencesSchema,
  lifeRequestSchema,
  planRequestSchema,
  triggerSchema,
} from "#contracts/life-requests.ts";
import { idSchema } from "#contracts/text.ts";
import { adminProcedure, router, sessionProcedure } from "../trpc.ts";

const anAgent = z.object({ agentId: idSchema });
const aHook = z.object({ hookId: idSchema });

/** No token reaches these, so none can set an agent spending. */
export const lifeRouter = router({
  overview: sessionProcedure
    .input(anAgent)
    .query(({ ctx, input }) => ctx.runtime.life.overview(ctx.account, input.agentId)),

  list: sessionProcedure.query(({ ctx }) => ctx.runtime.life.list(ctx.account.id)),

  glance: sessionProcedure
    .input(z.object({ conversationId: idSchema }))
    .query(({ ctx, input }) => ctx.runtime.life.glance(ctx.account, input.conversationId)),

  configure: sessionProcedure
    .input(configureRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.life.configure(ctx.account, input)),

  preferences: sessionProcedure.query(({ ctx }) => ctx.runtime.life.readPreferences(ctx.account.id)),

  setPreferences: sessionProcedure
    .input(editSchema(lifePreferencesSchema))
    .mutation(({ ctx, input }) => ctx.runtime.life.setPreferences(ctx.account.id, input)),

  paused: sessionProcedure.query(({ ctx }) => ctx.runtime.life.isPaused()),

  pause: adminProcedure
    .input(z.object({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.life.pause(ctx.account.id, input.paused)),

  hooks: sessionProcedure
    .input(lifeRequestSchema)
    .query(({ ctx, input }) => ctx.runtime.life.listHooks(ctx.account, input)),

  hooksOf: sessionProcedure
    .input(z.object({ messageId: idSchema }))
    .query(({ ctx, input }) => ctx.runtime.life.listHooksOf(ctx.account.id, input.messageId)),

  plan: sessionProcedure
    .input(planRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.life.plan(ctx.account, input)),

  reschedule: sessionProcedure
    .input(aHook.extend({ trigger: triggerSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.life.reschedule(ctx.account, input.hookId, input.trigger)),

  cancel: sessionProcedure
    .input(aHook)
    .mutation(({ ctx, input }) => ctx.runtime.life.cancel(ctx.account, input.hookId)),

  restore: sessionProcedure
    .input(aHook)
    .mutation(({ ctx, input }) => ctx.runtime.life.restore(ctx.account, input.hookId)),

  journal: sessionProcedure
    .input(
      lifeRequestSchema.extend({
        cursor: z
          .string()
          .regex(/^\d{1,18}$/)
          .nullish(),
      }),
    )
    .query(({ ctx, input }) => ctx.runtime.life.readJournal(ctx.account, input, input.cursor)),

  away: sessionProcedure
    .input(anAgent)
    .query(({ ctx, input }) => ctx.runtime.life.readAway(ctx.account, input.agentId)),

  markSeen: sessionProcedure
    .input(anAgent.extend({ through: z.iso.datetime() }))
    .mutation(({ ctx, input }) =>
      ctx.runtime.life.markSeen(ctx.account, input.agentId, new Date(input.through)),
    ),
});
