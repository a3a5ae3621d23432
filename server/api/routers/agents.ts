import * as z from "zod";
import { locales } from "#contracts/locale.ts";
import { chatProcedure, router } from "../trpc.ts";

export const agentsRouter = router({
  list: chatProcedure
    .input(z.object({ locale: z.enum(locales) }))
    .query(({ ctx, input }) => ctx.runtime.agents.list(input.locale)),
});
