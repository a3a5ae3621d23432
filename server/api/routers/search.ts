import { searchRequestSchema } from "#contracts/search.ts";
import { chatProcedure, router } from "../trpc.ts";

export const searchRouter = router({
  conversations: chatProcedure
    .input(searchRequestSchema)
    .query(({ ctx, input }) => ctx.runtime.search.conversations(ctx.account.id, input)),
});
