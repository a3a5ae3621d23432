import * as z from "zod";
import { linkPath } from "#contracts/account.ts";
import { roles } from "#contracts/roles.ts";
import { idSchema, textSchema } from "#contracts/text.ts";
import { adminProcedure, type Context, router } from "../trpc.ts";

/** Without a public address the link is a path, which the admin's browser completes with its own origin. */
const linkTo = ({ platform }: Context, path: string) => ({ link: (platform.config.publicUrl ?? "") + path });

export const membersRouter = router({
  list: adminProcedure
    .input(z.object({ search: textSchema.max(64).default(""), cursor: textSchema.max(2048).nullish() }))
    .query(({ ctx, input }) => ctx.accounts.listMembers(input)),

  setRole: adminProcedure
    .input(z.object({ userId: idSchema, role: z.enum(roles) }))
    .mutation(({ ctx, input }) => ctx.accounts.setRole(ctx.account.id, input.userId, input.role)),

  issueResetLink: adminProcedure
    .input(z.object({ userId: idSchema }))
    .mutation(async ({ ctx, input }) =>
      linkTo(ctx, linkPath("reset", await ctx.accounts.issueResetToken(input.userId, ctx.account.id))),
    ),

  invite: adminProcedure
    .input(z.object({ role: z.enum(roles) }))
    .mutation(async ({ ctx, input }) =>
      linkTo(ctx, linkPath("invitation", await ctx.accounts.invite(ctx.account.id, input.role))),
    ),

  invitations: adminProcedure.query(({ ctx }) => ctx.accounts.listInvitations()),

  revokeInvitation: adminProcedure
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.revokeInvitation(ctx.account.id, input.id)),
});
