import * as z from "zod";
import { conversationKinds } from "./conversation.ts";
import { editSchema } from "./edit.ts";
import { limits } from "./limits.ts";
import { locales } from "./locale.ts";
import { noteSchema } from "./note.ts";
import { idSchema, textSchema } from "./text.ts";

// Each `id` is made by the client, so that sending a request again never does its work twice.

export const startRequestSchema = z.object({
  id: idSchema,
  agentHandle: textSchema.max(64),
  locale: z.enum(locales).optional(),
  /** A trial chat is never listed, and is erased once it has been left alone for a day. */
  trial: z.boolean().optional(),
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const listRequestSchema = z.object({
  /** The last conversation of the page before. */
  cursor: z.object({ updatedAt: z.iso.datetime(), id: idSchema }).optional(),
  archived: z.boolean().optional(),
  agentId: idSchema.optional(),
});
export type ListRequest = z.infer<typeof listRequestSchema>;

/** Asks for the thread's last page, the page that ends with `lastId`, or the one with `aroundId` in its middle. */
export const threadRequestSchema = z.object({
  conversationId: idSchema,
  lastId: idSchema.optional(),
  aroundId: idSchema.optional(),
});
export type ThreadRequest = z.infer<typeof threadRequestSchema>;

const conversationFieldsSchema = z.object({
  title: textSchema.trim().max(limits.titleCharacters),
  kind: z.enum(conversationKinds),
  personaId: idSchema.nullable(),
  routeId: textSchema.max(64).nullable(),
  lorebookId: idSchema.nullable(),
  note: noteSchema.nullable(),
  archived: z.boolean(),
});
export type ConversationFields = z.infer<typeof conversationFieldsSchema>;

export const updateRequestSchema = editSchema(conversationFieldsSchema).extend({ conversationId: idSchema });
export type UpdateRequest = z.infer<typeof updateRequestSchema>;

const messageTextSchema = textSchema
  .max(limits.messageCharacters, `is longer than ${limits.messageCharacters} characters`)
  .refine((text) => text.trim() !== "", "is empty");

export const sendRequestSchema = z.object({
  id: idSchema,
  conversationId: idSchema,
  parentId: idSchema.nullable(),
  text: messageTextSchema,
});
export type SendRequest = z.infer<typeof sendRequestSchema>;

export const nextReplyRequestSchema = z.object({ id: idSchema, conversationId: idSchema });
export type NextReplyRequest = z.infer<typeof nextReplyRequestSchema>;

export const replyRequestSchema = z.object({ id: idSchema, messageId: idSchema });
export type ReplyRequest = z.infer<typeof replyRequestSchema>;

/** `id` becomes the new version's. */
export const editRequestSchema = z.object({ id: idSchema, messageId: idSchema, text: messageTextSchema });
export type EditRequest = z.infer<typeof editRequestSchema>;

export const deleteRequestSchema = z.object({
  id: idSchema,
  messageId: idSchema,
  /** The message alone; this version with whatever answered it; or all its versions and all that follows them. */
  scope: z.enum(["message", "version", "onward"]),
});
export type DeleteRequest = z.infer<typeof deleteRequestSchema>;

export const markRequestSchema = z.object({
  messageId: idSchema,
  hidden: z.boolean().optional(),
  pinned: z.boolean().optional(),
});
export type MarkRequest = z.infer<typeof markRequestSchema>;

export const suggestRequestSchema = z.object({
  id: idSchema,
  conversationId: idSchema,
  draft: textSchema.max(limits.messageCharacters, `is longer than ${limits.messageCharacters} characters`),
});
export type SuggestRequest = z.infer<typeof suggestRequestSchema>;
