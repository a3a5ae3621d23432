import { tracked } from "@trpc/server";
import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { eventCursor } from "#platform";
import { chatProcedure, router, untilGone } from "../trpc.ts";

export const eventsRouter = router({
  /** Take this before reading anything else, and follow from it, and no change is missed. */
  cursor: chatProcedure.query(({ ctx }) => eventCursor(ctx.platform, ctx.account.id)),

  follow: chatProcedure
    .input(
      z.object({
        lastEventId: z
          .string()
          .regex(/^\d{1,9}$/)
          .nullish(),
      }),
    )
    .subscription(async function* ({ ctx, input, signal }) {
      let cursor = input.lastEventId ? Number(input.lastEventId) : undefined;
      for await (const frame of ctx.runtime.chat.followEvents(ctx.account.id, cursor, untilGone(signal))) {
        const mayBeRevoked = frame.type === "reset" || (frame.type === "changes" && frame.accountChanged);
        const expiresAt = ctx.caller?.expiresAt;
        const expired = expiresAt && expiresAt <= ctx.platform.clock.now();
        if (expired || (mayBeRevoked && !(await ctx.isStillSignedIn())))
          throw new WayfolkError("NOT_SIGNED_IN");
        if ("cursor" in frame) cursor = frame.cursor;
        yield tracked(String(cursor), frame);
      }
    }),
});
