import * as z from "zod";
import {
  additionSchema,
  browseSchema,
  conflictChoiceSchema,
  factSchema,
  localeSchema as locale,
  reasonSchema,
} from "#contracts/memory-requests.ts";
import { idSchema } from "#contracts/text.ts";
import { router, sessionProcedure } from "../trpc.ts";

const aMemory = z.object({ id: idSchema });

export const memoryRouter = router({
  setConsent: sessionProcedure
    .input(z.object({ consents: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.setConsent(ctx.account.id, input.consents)),

  status: sessionProcedure.query(({ ctx }) => ctx.runtime.memory.status(ctx.account.id)),

  learnable: sessionProcedure.query(({ ctx }) => ctx.runtime.memory.surveyLearnable(ctx.account.id)),

  learn: sessionProcedure
    .input(z.object({ facts: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.startLearning(ctx.account, input)),

  cancelLearning: sessionProcedure.mutation(({ ctx }) => ctx.runtime.memory.cancelLearning(ctx.account.id)),

  prepare: sessionProcedure
    .input(z.object({ agentId: idSchema, conversationId: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.prepareRecall(ctx.account, input)),

  agents: sessionProcedure
    .input(z.object({ locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.listRemembering(ctx.account.id, input.locale)),

  agentName: sessionProcedure
    .input(z.object({ agentId: idSchema, locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.nameRemembering(ctx.account, input.agentId, input.locale)),

  list: sessionProcedure
    .input(browseSchema)
    .query(({ ctx, input }) => ctx.runtime.memory.browse(ctx.account, input)),

  describe: sessionProcedure
    .input(aMemory.extend({ locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.describe(ctx.account, input.id, input.locale)),

  usedBy: sessionProcedure
    .input(z.object({ messageId: idSchema, locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.usedBy(ctx.account.id, input.messageId, input.locale)),

  worldview: sessionProcedure
    .input(z.object({ agentId: idSchema, locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.worldview(ctx.account, input.agentId, input.locale)),

  add: sessionProcedure
    .input(additionSchema)
    .mutation(({ ctx, input }) => ctx.runtime.memory.add(ctx.account, input)),

  correct: sessionProcedure
    .input(aMemory.extend({ text: factSchema, version: z.int32() }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.correct(ctx.account, input)),

  pin: sessionProcedure
    .input(aMemory.extend({ pinned: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.pin(ctx.account.id, input.id, input.pinned)),

  share: sessionProcedure
    .input(aMemory)
    .mutation(({ ctx, input }) => ctx.runtime.memory.share(ctx.account, input.id)),

  report: sessionProcedure
    .input(aMemory.extend({ reason: reasonSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.report(ctx.account, input.id, input.reason)),

  previewForgetting: sessionProcedure
    .input(aMemory.extend({ locale }))
    .query(({ ctx, input }) => ctx.runtime.memory.previewForgetting(ctx.account.id, input.id, input.locale)),

  forget: sessionProcedure
    .input(aMemory.extend({ hideMessages: z.boolean().default(false) }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.forget(ctx.account.id, input)),

  erase: sessionProcedure
    .input(z.object({ agentId: idSchema.nullable() }))
    .mutation(({ ctx, input }) => ctx.runtime.memory.erase(ctx.account.id, input.agentId ?? undefined)),

  conflict: sessionProcedure
    .input(aMemory)
    .query(({ ctx, input }) => ctx.runtime.memory.readConflict(ctx.account.id, input.id)),

  resolveConflict: sessionProcedure
    .input(conflictChoiceSchema)
    .mutation(({ ctx, input }) => ctx.runtime.memory.resolveConflict(ctx.account.id, input)),
});
