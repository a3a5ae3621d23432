import * as z from "zod";
import {
  deleteRequestSchema,
  editRequestSchema,
  listRequestSchema,
  markRequestSchema,
  nextReplyRequestSchema,
  replyRequestSchema,
  sendRequestSchema,
  startRequestSchema,
  suggestRequestSchema,
  threadRequestSchema,
  updateRequestSchema,
} from "#contracts/chat-requests.ts";
import { idSchema } from "#contracts/text.ts";
import { chatProcedure, router, untilGone } from "../trpc.ts";

const aMessage = z.object({ messageId: idSchema });
const aConversation = z.object({ conversationId: idSchema });

export const chatRouter = router({
  list: chatProcedure
    .input(listRequestSchema)
    .query(({ ctx, input }) => ctx.runtime.chat.list(ctx.account.id, input)),

  start: chatProcedure
    .input(startRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.start(ctx.account, input)),

  update: chatProcedure
    .input(updateRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.update(ctx.account, input)),

  delete: chatProcedure
    .input(aConversation)
    .mutation(({ ctx, input }) => ctx.runtime.chat.delete(ctx.account.id, input.conversationId)),

  restore: chatProcedure
    .input(aConversation)
    .mutation(({ ctx, input }) => ctx.runtime.chat.restore(ctx.account.id, input.conversationId)),

  thread: chatProcedure
    .input(threadRequestSchema)
    .query(({ ctx, input }) => ctx.runtime.chat.readThread(ctx.account.id, input)),

  send: chatProcedure
    .input(sendRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.send(ctx.account, input)),

  reply: chatProcedure
    .input(nextReplyRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.reply(ctx.account, input)),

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

  branchFrom: chatProcedure
    .input(aMessage)
    .mutation(({ ctx, input }) => ctx.runtime.chat.branchFrom(ctx.account.id, input.messageId)),

  editMessage: chatProcedure
    .input(editRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.editMessage(ctx.account, input)),

  resendMessage: chatProcedure
    .input(editRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.resendMessage(ctx.account, input)),

  deleteMessages: chatProcedure
    .input(deleteRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.deleteMessages(ctx.account.id, input)),

  undoDeletion: chatProcedure
    .input(z.object({ deletionId: idSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.chat.undoDeletion(ctx.account.id, input.deletionId)),

  markMessage: chatProcedure
    .input(markRequestSchema)
    .mutation(({ ctx, input }) => ctx.runtime.chat.markMessage(ctx.account.id, input)),

  pins: chatProcedure
    .input(aConversation)
    .query(({ ctx, input }) => ctx.runtime.chat.readPins(ctx.account.id, input.conversationId)),

  markRead: chatProcedure
    .input(aConversation)
    .mutation(({ ctx, input }) => ctx.runtime.chat.markRead(ctx.account.id, input.conversationId)),

  /** A mutation, which keeps the draft out of URLs and access logs. Aborting the request stops the model. */
  suggestLine: chatProcedure
    .input(suggestRequestSchema)
    .mutation(({ ctx, input, signal }) =>
      ctx.runtime.chat.suggestLine(ctx.account, input, untilGone(signal)),
    ),

  explain: chatProcedure
    .input(aMessage)
    .query(({ ctx, input }) => ctx.runtime.chat.explain(ctx.account.id, input.messageId)),

  follow: chatProcedure
    .input(aMessage)
    .subscription(({ ctx, input, signal }) =>
      ctx.runtime.chat.followReply(ctx.account.id, input.messageId, untilGone(signal)),
    ),
});
