import * as z from "zod";
import { passwordSchema, preferencesSchema, timeZoneSchema, tokenRequestSchema } from "#contracts/account.ts";
import { editSchema } from "#contracts/edit.ts";
import { limits } from "#contracts/limits.ts";
import { idSchema, labelSchema } from "#contracts/text.ts";
import { publicProcedure, router, sessionProcedure } from "../trpc.ts";

const linkToken = z.string().max(256);

export const accountRouter = router({
  me: publicProcedure.query(({ ctx }) => ctx.caller?.account ?? null),

  isSetUp: publicProcedure.query(({ ctx }) => ctx.accounts.hasAccounts()),

  describeLink: publicProcedure
    .input(z.object({ token: linkToken }))
    .query(({ ctx, input }) => ctx.accounts.describeLink(input.token)),

  redeemLink: publicProcedure
    .input(
      z.object({
        token: linkToken,
        name: labelSchema,
        password: passwordSchema,
        // A browser's zone that this server does not know must not keep anyone from joining.
        timeZone: timeZoneSchema.optional().catch(undefined),
      }),
    )
    .mutation(({ ctx, input }) => ctx.accounts.redeemLink(input)),

  update: sessionProcedure
    .input(editSchema(preferencesSchema))
    .mutation(({ ctx, input }) => ctx.accounts.updatePreferences(ctx.account.id, input)),

  changePassword: sessionProcedure
    .input(z.object({ current: z.string().max(limits.passwordMaxCharacters), next: passwordSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.changePassword(ctx.account.id, ctx.sessionId, input)),

  tokens: sessionProcedure.query(({ ctx }) => ctx.accounts.listApiTokens(ctx.account.id)),

  issueToken: sessionProcedure
    .input(tokenRequestSchema)
    .mutation(({ ctx, input }) => ctx.accounts.issueApiToken(ctx.account.id, input)),

  revokeToken: sessionProcedure
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.revokeApiToken(ctx.account.id, input.id)),
});
