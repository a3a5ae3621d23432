import * as z from "zod";
import { locales } from "#contracts/locale.ts";
import { mostCapTokens } from "#contracts/spending.ts";
import { idSchema, textSchema } from "#contracts/text.ts";
import { adminProcedure, router, sessionProcedure } from "../trpc.ts";

const capSchema = z.int().min(0).max(mostCapTokens).nullable();
const memberCapSchema = z.union([capSchema, z.literal("default")]);

export const spendingRouter = router({
  byDay: sessionProcedure
    .input(z.object({ agentId: idSchema.optional() }))
    .query(({ ctx, input }) => ctx.runtime.spending.readUsageByDay(ctx.account, input.agentId)),

  byAgent: sessionProcedure
    .input(z.object({ locale: z.enum(locales) }))
    .query(({ ctx, input }) => ctx.runtime.spending.readUsageByAgent(ctx.account, input.locale)),

  cap: sessionProcedure.query(({ ctx }) => ctx.runtime.spending.readOwnCap(ctx.account)),

  admin: router({
    members: adminProcedure
      .input(z.object({ search: textSchema.max(64).default(""), cursor: textSchema.max(2048).nullish() }))
      .query(async ({ ctx, input }) => {
        const { members, nextCursor } = await ctx.accounts.listMembers(input);
        return { members: await ctx.runtime.spending.readMembersUse(members), nextCursor };
      }),

    defaultCap: adminProcedure.query(({ ctx }) => ctx.runtime.spending.readDefaultCap()),

    setDefaultCap: adminProcedure
      .input(z.object({ dailyTokens: capSchema }))
      .mutation(({ ctx, input }) => ctx.runtime.spending.setDefaultCap(ctx.account.id, input.dailyTokens)),

    setMemberCap: adminProcedure
      .input(z.object({ userId: idSchema, dailyTokens: memberCapSchema }))
      .mutation(({ ctx, input }) =>
        ctx.runtime.spending.setMemberCap(ctx.account.id, input.userId, input.dailyTokens),
      ),
  }),
});
