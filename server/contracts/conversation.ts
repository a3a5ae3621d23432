// Browsers check what they receive against these schemas, so they use zod's small build.
import * as z from "zod/mini";
import { type ErrorCode, errorCatalog } from "./errors.ts";
import { locales } from "./locale.ts";
import { presentationSchema } from "./presentation.ts";

export const failureSchema = z.object({
  code: z.enum(Object.keys(errorCatalog) as ErrorCode[]),
  detail: z.optional(z.string()),
});

export const endStatuses = ["complete", "stopped", "failed", "interrupted"] as const;
export type EndStatus = (typeof endStatuses)[number];

export const finishReasonSchema = z.enum(["stop", "length"]);
export type FinishReason = z.infer<typeof finishReasonSchema>;

export const messageSchema = z.object({
  id: z.string(),
  conversationId: z.string(),
  parentId: z.nullable(z.string()),
  /** This message and its alternatives, oldest first. */
  siblingIds: z.array(z.string()),
  speaker: z.enum(["user", "agent"]),
  text: z.string(),
  reasoning: z.string(),
  status: z.enum(["streaming", ...endStatuses]),
  finishReason: z.nullable(finishReasonSchema),
  failure: z.nullable(failureSchema),
  presentation: z.nullable(presentationSchema),
  /** Grows with every change but added text, so that copies arriving in any order can be merged. */
  revision: z.number(),
  createdAt: z.string(),
});
export type Message = z.infer<typeof messageSchema>;

export const conversationSchema = z.object({
  id: z.string(),
  agentId: z.string(),
  locale: z.enum(locales),
  leafId: z.nullable(z.string()),
  /** The start of the last thing said. */
  preview: z.string(),
  unread: z.boolean(),
  revision: z.number(),
  updatedAt: z.string(),
});
export type Conversation = z.infer<typeof conversationSchema>;

/** The present state of some conversations and messages. Every chat call answers with one. */
export interface ChatState {
  conversations: Conversation[];
  messages: Message[];
}
