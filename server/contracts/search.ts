import * as z from "zod";
import { limits } from "./limits.ts";
import { idSchema, textSchema } from "./text.ts";

export const searchRequestSchema = z.object({
  query: textSchema.max(limits.searchCharacters, `is longer than ${limits.searchCharacters} characters`),
  conversationId: idSchema.optional(),
  /** The last message of the page before. */
  cursor: z.object({ createdAt: z.iso.datetime(), messageId: idSchema }).optional(),
});
export type SearchRequest = z.infer<typeof searchRequestSchema>;

/** Plain text, and where in it the query's words are, in UTF-16 code units. */
export interface Snippet {
  text: string;
  matches: [start: number, end: number][];
}

export interface FoundConversation {
  conversationId: string;
  agentId: string;
  title: Snippet;
}

export interface FoundMessage {
  messageId: string;
  conversationId: string;
  agentId: string;
  title: string;
  archived: boolean;
  speaker: "user" | "agent";
  speakerName: string | null;
  createdAt: string;
  snippet: Snippet;
}

export interface SearchPage {
  /** Those whose title matches. Only the first page has any. */
  conversations: FoundConversation[];
  /** The newest first. */
  messages: FoundMessage[];
  nextCursor: SearchRequest["cursor"];
}
