import * as z from "zod";
import {
  agentSearchSchema,
  draftRequestSchema,
  revisionSchema,
  soulVersionSchema,
} from "#contracts/agent-requests.ts";
import { agentPageSize } from "#contracts/agent-view.ts";
import { brainSchema } from "#contracts/brain.ts";
import { editSchema } from "#contracts/edit.ts";
import { limits } from "#contracts/limits.ts";
import { locales } from "#contracts/locale.ts";
import { soulSchema } from "#contracts/soul.ts";
import { idSchema, textSchema } from "#contracts/text.ts";
import { countTurnTokens } from "#runtime";
import { chatProcedure, router, sessionProcedure, untilGone } from "../trpc.ts";

const anAgent = z.object({ agentId: idSchema });
const locale = z.enum(locales);

export const agentsRouter = router({
  list: chatProcedure
    .input(agentSearchSchema)
    .query(({ ctx, input }) => ctx.runtime.agents.list(ctx.account, input)),

  views: chatProcedure
    .input(z.object({ ids: z.array(idSchema).max(agentPageSize), locale }))
    .query(({ ctx, input }) => ctx.runtime.agents.view(ctx.account, input.ids, input.locale)),

  survey: chatProcedure.query(({ ctx }) => ctx.runtime.agents.survey(ctx.account)),

  read: sessionProcedure
    .input(z.object({ handle: textSchema.max(64), locale }))
    .query(({ ctx, input }) => ctx.runtime.agents.read(ctx.account, input.handle, input.locale)),

  create: sessionProcedure
    .input(z.object({ id: idSchema, soul: soulSchema }))
    .mutation(async ({ ctx, input }) => {
      const { id, handle } = await ctx.runtime.agents.add(ctx.account, input);
      return { id, handle };
    }),

  duplicate: sessionProcedure.input(anAgent.extend({ id: idSchema })).mutation(async ({ ctx, input }) => {
    const { id, handle } = await ctx.runtime.agents.duplicate(ctx.account, input);
    return { id, handle };
  }),

  draft: sessionProcedure
    .input(draftRequestSchema)
    .mutation(({ ctx, input, signal }) =>
      ctx.runtime.agents.draftSoul(ctx.account, input, untilGone(signal)),
    ),

  draftRoutine: sessionProcedure
    .input(anAgent.extend({ locale }))
    .mutation(({ ctx, input, signal }) =>
      ctx.runtime.agents.draftRoutine(ctx.account, input, untilGone(signal)),
    ),

  /** A mutation only because the text is too long for an address. */
  countTokens: sessionProcedure
    .input(z.object({ text: z.string().max(limits.messageCharacters) }))
    .mutation(({ input }) => countTurnTokens(input.text)),

  revise: sessionProcedure
    .input(revisionSchema)
    .mutation(({ ctx, input }) => ctx.runtime.agents.reviseSoul(ctx.account, input)),

  restore: sessionProcedure
    .input(anAgent.extend({ version: soulVersionSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.agents.restoreSoul(ctx.account, input.agentId, input.version)),

  review: sessionProcedure
    .input(anAgent.extend({ locale: z.enum(locales) }))
    .mutation(({ ctx, input, signal }) => ctx.runtime.growth.review(ctx.account, input, untilGone(signal))),

  history: sessionProcedure
    .input(anAgent.extend({ cursor: soulVersionSchema.nullish() }))
    .query(({ ctx, input }) =>
      ctx.runtime.agents.listVersions(ctx.account, input.agentId, input.cursor ?? undefined),
    ),

  diff: sessionProcedure
    .input(anAgent.extend({ from: soulVersionSchema, to: soulVersionSchema }))
    .query(({ ctx, input }) => ctx.runtime.agents.diffVersions(ctx.account, input)),

  brain: sessionProcedure
    .input(anAgent)
    .query(({ ctx, input }) => ctx.runtime.agents.readBrain(ctx.account, input.agentId)),

  changeBrain: sessionProcedure
    .input(editSchema(brainSchema).extend(anAgent.shape))
    .mutation(({ ctx, input }) => ctx.runtime.agents.changeBrain(ctx.account, input.agentId, input)),

  share: sessionProcedure
    .input(anAgent.extend({ shared: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.agents.share(ctx.account, input.agentId, input.shared)),

  removePicture: sessionProcedure
    .input(anAgent)
    .mutation(({ ctx, input }) => ctx.runtime.agents.setPortrait(ctx.account, input.agentId)),

  delete: sessionProcedure
    .input(anAgent)
    .mutation(({ ctx, input }) => ctx.runtime.agents.delete(ctx.account, input.agentId)),

  keep: sessionProcedure
    .input(anAgent)
    .mutation(({ ctx, input }) => ctx.runtime.agents.keep(ctx.account, input.agentId)),
});
