import * as z from "zod";
import { replyRequestSchema, sendRequestSchema, startRequestSchema } from "#contracts/chat-requests.ts";
import { idSchema } from "#contracts/text.ts";
import { chatProcedure, router, untilGone } from "../trpc.ts";

const aMessage = z.object({ messageId: idSchema });

export const chatRouter = router({
  list: chatProcedure
    .input(z.object({ cursor: z.object({ updatedAt: z.iso.datetime(), id: idSchema }).optional() }))
    .query(({ ctx, input }) => ctx.runtime.chat.list(ctx.account.id, input.cursor)),

  start: chatProcedure
    .input(startRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.start(ctx.account, input)),

  thread: chatProcedure
    .input(z.object({ conversationId: idSchema, lastId: idSchema.optional() }))
    .query(({ ctx, input }) =>
      ctx.runtime.chat.readThread(ctx.account.id, input.conversationId, input.lastId),
    ),

  send: chatProcedure
    .input(sendRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.send(ctx.account, input)),

  retry: chatProcedure
    .input(replyRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.retry(ctx.account, input)),

  continue: chatProcedure
    .input(replyRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.continue(ctx.account, input)),

  stop: chatProcedure
    .input(aMessage)
    .mutation(({ ctx, input }) => ctx.runtime.chat.stop(ctx.account.id, input.messageId)),

  selectBranch: chatProcedure
    .input(aMessage)
    .mutation(({ ctx, input }) => ctx.runtime.chat.selectBranch(ctx.account.id, input.messageId)),

  markRead: chatProcedure
    .input(z.object({ conversationId: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.chat.markRead(ctx.account.id, input.conversationId)),

  follow: chatProcedure
    .input(aMessage)
    .subscription(({ ctx, input, signal }) =>
      ctx.runtime.chat.followReply(ctx.account.id, input.messageId, untilGone(signal)),
    ),
});
