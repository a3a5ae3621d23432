import * as z from "zod";
import { limits } from "./limits.ts";
import { locales } from "./locale.ts";
import { memoryBanks, memoryShelves, replicationStates } from "./memory.ts";
import { idSchema, textSchema } from "./text.ts";

const line = (most: number) =>
  textSchema.trim().min(1, "must not be empty").max(most, `must be at most ${most} characters long`);

export const factSchema = line(limits.factCharacters);
export const reasonSchema = line(limits.reasonCharacters);
export const localeSchema = z.enum(locales).default("en");
export const memoryIdsSchema = z.array(idSchema).min(1).max(limits.moderatedMemories);

const cursorSchema = z.object({ at: z.iso.datetime(), id: idSchema }).nullish();

export const browseSchema = z.object({
  agentId: idSchema,
  shelf: z.enum(memoryShelves).default("all"),
  /** Leaves only what this conversation can recall. */
  conversationId: idSchema.optional(),
  words: textSchema.trim().max(limits.searchCharacters).default(""),
  cursor: cursorSchema,
  limit: z.int().min(1).max(100).default(40),
  locale: localeSchema,
});
export type BrowseRequest = z.infer<typeof browseSchema>;

export const additionSchema = z.object({
  id: idSchema,
  agentId: idSchema,
  text: factSchema,
  /** It joins this conversation's memory. By default it is the default persona's. */
  conversationId: idSchema.optional(),
  /** Makes it a belief. */
  confidence: z.number().min(0).max(1).optional(),
});
export type Addition = z.infer<typeof additionSchema>;

export const conflictChoiceSchema = z.object({
  id: idSchema,
  keep: z.enum(["ours", "theirs"]),
  stamp: textSchema.max(100),
});
export type ConflictChoice = z.infer<typeof conflictChoiceSchema>;

export const memorySearchSchema = z.object({
  agentId: idSchema.optional(),
  worldId: idSchema.optional(),
  bank: z.enum(memoryBanks).optional(),
  state: z.enum([...replicationStates, "candidate"]).optional(),
  from: z.iso.datetime().optional(),
  before: z.iso.datetime().optional(),
  cursor: cursorSchema,
  locale: localeSchema,
});
export type MemorySearch = z.infer<typeof memorySearchSchema>;
