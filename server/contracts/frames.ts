import * as z from "zod/mini";
import {
  conversationSchema,
  endStatuses,
  failureSchema,
  finishReasonSchema,
  messageSchema,
} from "./conversation.ts";

export const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedTokens: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

const deltaFields = {
  type: z.literal("delta"),
  channel: z.enum(["text", "reasoning"]),
  /** Where this piece starts, in UTF-16 code units. One that starts past the end so far is a gap. */
  offset: z.number(),
  text: z.string(),
};

const doneSchema = z.object({
  type: z.literal("done"),
  status: z.enum(endStatuses),
  finishReason: z.nullable(finishReasonSchema),
  usage: z.nullable(usageSchema),
  failure: z.nullable(failureSchema),
});
export type Outcome = Omit<z.infer<typeof doneSchema>, "type">;

/** Mode A: one reply's deltas, then exactly one done frame. */
export const replyFrameSchema = z.discriminatedUnion("type", [
  z.object(deltaFields),
  /** What was sent as text turned out to be reasoning. Both channels start again from nothing. */
  z.object({ type: z.literal("restart") }),
  doneSchema,
]);
export type ReplyFrame = z.infer<typeof replyFrameSchema>;

/** Mode D: everything that happens to one user. It never ends, and resumes from a cursor. */
export const eventFrameSchema = z.discriminatedUnion("type", [
  /** The present state of what changed between two cursors. */
  z.object({
    type: z.literal("changes"),
    after: z.number(),
    cursor: z.number(),
    conversations: z.array(conversationSchema),
    messages: z.array(messageSchema),
    accountChanged: z.boolean(),
    /** An agent, a lorebook or a persona. */
    libraryChanged: z.boolean(),
    memoryChanged: z.boolean(),
    inboxChanged: z.boolean(),
    lifeChanged: z.boolean(),
  }),
  /** The cursor cannot be resumed from: read everything afresh, and go on from this one. */
  z.object({ type: z.literal("reset"), cursor: z.number() }),
  /** A reply that is being written, as far as it has come. Its deltas follow. */
  z.object({ type: z.literal("reply"), message: messageSchema }),
  z.object({ ...deltaFields, messageId: z.string(), revision: z.number() }),
]);
export type EventFrame = z.infer<typeof eventFrameSchema>;
