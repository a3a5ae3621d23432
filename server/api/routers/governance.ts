import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import {
  conflictChoiceSchema,
  memoryIdsSchema as ids,
  localeSchema as locale,
  memorySearchSchema,
  reasonSchema as reason,
} from "#contracts/memory-requests.ts";
import { idSchema as id } from "#contracts/text.ts";
import { router, sessionProcedure } from "../trpc.ts";

const moderatorProcedure = sessionProcedure.use(async ({ ctx, next }) => {
  const { governance } = ctx.runtime;
  const mandate = await governance.findMandate(ctx.account);
  if (!mandate) throw new WayfolkError("FORBIDDEN");
  return next({ ctx: { governance, mandate } });
});

const cursor = id.nullish();

export const governanceRouter = router({
  mayModerate: sessionProcedure.query(
    async ({ ctx }) => (await ctx.runtime.governance.findMandate(ctx.account)) !== null,
  ),

  survey: moderatorProcedure
    .input(z.object({ locale }))
    .query(({ ctx, input }) => ctx.governance.survey(ctx.mandate, input.locale)),

  reports: moderatorProcedure
    .input(z.object({ locale, cursor }))
    .query(({ ctx, input }) => ctx.governance.reports(ctx.mandate, input.locale, input.cursor)),

  search: moderatorProcedure
    .input(memorySearchSchema)
    .query(({ ctx, input }) => ctx.governance.search(ctx.mandate, input)),

  inspect: moderatorProcedure
    .input(z.object({ id, locale }))
    .query(({ ctx, input }) => ctx.governance.inspect(ctx.mandate, input.id, input.locale)),

  /** A mutation only because its ids are too many for an address. */
  previewInvalidation: moderatorProcedure
    .input(z.object({ ids, locale }))
    .mutation(({ ctx, input }) => ctx.governance.previewInvalidation(ctx.mandate, input.ids, input.locale)),

  invalidate: moderatorProcedure
    .input(z.object({ ids, reason }))
    .mutation(({ ctx, input }) => ctx.governance.invalidate(ctx.mandate, input)),

  withhold: moderatorProcedure
    .input(z.object({ actionId: id }))
    .mutation(({ ctx, input }) => ctx.governance.withhold(ctx.mandate, input.actionId)),

  breakGlass: moderatorProcedure
    .input(z.object({ ids, reason }))
    .mutation(({ ctx, input }) => ctx.governance.breakGlass(ctx.mandate, input)),

  dismissReport: moderatorProcedure
    .input(z.object({ id, reason }))
    .mutation(({ ctx, input }) => ctx.governance.dismissReport(ctx.mandate, input.id, input.reason)),

  admit: moderatorProcedure
    .input(z.object({ ids }))
    .mutation(({ ctx, input }) =>
      ctx.governance.judgeCandidates(ctx.mandate, { ...input, reason: "", admit: true }),
    ),

  refuse: moderatorProcedure
    .input(z.object({ ids, reason }))
    .mutation(({ ctx, input }) => ctx.governance.judgeCandidates(ctx.mandate, { ...input, admit: false })),

  conflict: moderatorProcedure
    .input(z.object({ id }))
    .query(({ ctx, input }) => ctx.governance.inspectConflict(ctx.mandate, input.id)),

  resolveConflict: moderatorProcedure
    .input(conflictChoiceSchema)
    .mutation(({ ctx, input }) => ctx.governance.settleConflict(ctx.mandate, input)),

  log: moderatorProcedure
    .input(z.object({ cursor }))
    .query(({ ctx, input }) => ctx.governance.log(ctx.mandate, input.cursor)),
});
