import * as z from "zod";
import { limits } from "./limits.ts";
import { locales } from "./locale.ts";
import { idSchema, textSchema } from "./text.ts";

// Each `id` is made by the client, so that sending a request again never does its work twice.

export const startRequestSchema = z.object({
  id: idSchema,
  agentHandle: textSchema.max(64),
  locale: z.enum(locales).optional(),
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const sendRequestSchema = z.object({
  id: idSchema,
  conversationId: idSchema,
  parentId: idSchema.nullable(),
  text: textSchema
    .max(limits.messageCharacters, `is longer than ${limits.messageCharacters} characters`)
    .refine((text) => text.trim() !== "", "is empty"),
});
export type SendRequest = z.infer<typeof sendRequestSchema>;

export const replyRequestSchema = z.object({ id: idSchema, messageId: idSchema });
export type ReplyRequest = z.infer<typeof replyRequestSchema>;
