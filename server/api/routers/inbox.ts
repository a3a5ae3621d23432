import * as z from "zod";
import { localeSchema as locale } from "#contracts/memory-requests.ts";
import { idSchema } from "#contracts/text.ts";
import { router, sessionProcedure } from "../trpc.ts";

const anApproval = z.object({ id: idSchema });

/** No token reaches the inbox, so none can approve for itself. */
export const inboxRouter = router({
  count: sessionProcedure.query(({ ctx }) => ctx.runtime.inbox.count(ctx.account.id)),

  waiting: sessionProcedure
    .input(z.object({ locale }))
    .query(({ ctx, input }) => ctx.runtime.inbox.listWaiting(ctx.account, input.locale)),

  history: sessionProcedure
    .input(z.object({ locale, cursor: z.int32().min(0).nullish() }))
    .query(({ ctx, input }) => ctx.runtime.inbox.listHistory(ctx.account, input.locale, input.cursor ?? 0)),

  lineage: sessionProcedure
    .input(anApproval)
    .query(({ ctx, input }) => ctx.runtime.inbox.readLineage(ctx.account.id, input.id)),

  approve: sessionProcedure
    .input(anApproval.extend({ inputHash: z.hash("sha256") }))
    .mutation(({ ctx, input }) => ctx.runtime.inbox.approve(ctx.account, input)),

  decline: sessionProcedure
    .input(anApproval)
    .mutation(({ ctx, input }) => ctx.runtime.inbox.decline(ctx.account.id, input.id)),

  notices: sessionProcedure
    .input(z.object({ cursor: idSchema.nullish() }))
    .query(({ ctx, input }) => ctx.runtime.inbox.listNotices(ctx.account.id, input.cursor ?? undefined)),

  markSeen: sessionProcedure
    .input(z.object({ ids: z.array(idSchema).max(1000) }))
    .mutation(({ ctx, input }) => ctx.runtime.inbox.markNoticesSeen(ctx.account.id, input.ids)),
});
