// Browsers check what they receive against these schemas, so they use zod's small build.
import * as z from "zod/mini";
import { type ErrorCode, errorCatalog } from "./errors.ts";
import { locales } from "./locale.ts";
import { presentationSchema } from "./presentation.ts";
import { promptRoles } from "./prompt-roles.ts";

export const failureSchema = z.object({
  code: z.enum(Object.keys(errorCatalog) as ErrorCode[]),
  detail: z.optional(z.string()),
  reason: z.optional(z.object({ key: z.string(), values: z.record(z.string(), z.string()) })),
});

export const endStatuses = ["complete", "stopped", "failed", "interrupted"] as const;

export const finishReasonSchema = z.enum(["stop", "length"]);
export type FinishReason = z.infer<typeof finishReasonSchema>;

export const messageSchema = z.object({
  id: z.string(),
  conversationId: z.string(),
  parentId: z.nullable(z.string()),
  /** This message and its alternatives, oldest first. */
  siblingIds: z.array(z.string()),
  /** The conversation's revision when they were counted. Siblings come and go without changing this message. */
  siblingsAsOf: z.number(),
  speaker: z.enum(["user", "agent"]),
  /** Set when an imported line was said by someone other than the agent or the persona. */
  speakerName: z.nullable(z.string()),
  text: z.string(),
  reasoning: z.string(),
  status: z.enum(["streaming", ...endStatuses]),
  finishReason: z.nullable(finishReasonSchema),
  failure: z.nullable(failureSchema),
  presentation: z.nullable(presentationSchema),
  edited: z.boolean(),
  /** Left out of prompts. */
  hidden: z.boolean(),
  /** Hidden by a moderator. */
  withheld: z.boolean(),
  /** How many memories its prompt held. */
  memoriesUsed: z.number(),
  /** The agent wrote it of its own accord. */
  proactive: z.boolean(),
  /** Whether it set, moved or canceled a hook. */
  hasHooks: z.boolean(),
  /** Kept in prompts after it has left the window. */
  pinned: z.boolean(),
  /** A deleted message comes without its words, and only links its parent to its children. */
  deleted: z.boolean(),
  /** Grows with every change but added text, so that copies arriving in any order can be merged. */
  revision: z.number(),
  createdAt: z.string(),
});
export type Message = z.infer<typeof messageSchema>;

/** A story has a memory of its own and no real clock. Off the record, nothing is remembered or recalled. */
export const conversationKinds = ["companion", "story", "offTheRecord"] as const;
export type ConversationKind = (typeof conversationKinds)[number];

export const conversationSchema = z.object({
  id: z.string(),
  agentId: z.string(),
  locale: z.enum(locales),
  kind: z.enum(conversationKinds),
  title: z.string(),
  personaId: z.nullable(z.string()),
  /** Null follows the agent's Brain, and then the account. */
  routeId: z.nullable(z.string()),
  lorebookId: z.nullable(z.string()),
  note: z.nullable(z.object({ text: z.string(), depth: z.number(), role: z.enum(promptRoles) })),
  trial: z.boolean(),
  archived: z.boolean(),
  deleted: z.boolean(),
  /** The last message of the branch in view. It is never a deleted one. */
  leafId: z.nullable(z.string()),
  /** The message that used to follow the leaf, if the thread was cut short of it. */
  laterId: z.nullable(z.string()),
  pinnedIds: z.array(z.string()),
  /** Those of the pins that are on other branches, and so reach no prompt. */
  pinnedElsewhereIds: z.array(z.string()),
  /** The end of the last thing said, which is what waits for an answer. */
  preview: z.string(),
  /** How many of the agent's messages the user has not seen. */
  unread: z.number(),
  revision: z.number(),
  updatedAt: z.string(),
});
export type Conversation = z.infer<typeof conversationSchema>;

/** The present state of some conversations and messages. Every chat call answers with one. */
export interface ChatState {
  conversations: Conversation[];
  messages: Message[];
}

/** A state that holds a stretch of the thread, which ends with `pageEndId`. That is null when there is none. */
export interface ThreadPage extends ChatState {
  pageEndId: string | null;
}
