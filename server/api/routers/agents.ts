import * as z from "zod";
import { agentSearchSchema } from "#contracts/agent-requests.ts";
import { agentPageSize } from "#contracts/agent-view.ts";
import { locales } from "#contracts/locale.ts";
import { idSchema } from "#contracts/text.ts";
import { chatProcedure, router } from "../trpc.ts";

export const agentsRouter = router({
  list: chatProcedure
    .input(agentSearchSchema)
    .query(({ ctx, input }) => ctx.runtime.agents.list(ctx.account, input)),

  views: chatProcedure
    .input(z.object({ ids: z.array(idSchema).max(agentPageSize), locale: z.enum(locales) }))
    .query(({ ctx, input }) => ctx.runtime.agents.view(ctx.account, input.ids, input.locale)),

  survey: chatProcedure.query(({ ctx }) => ctx.runtime.agents.survey(ctx.account)),
});
