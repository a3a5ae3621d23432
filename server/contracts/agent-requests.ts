import * as z from "zod";
import { agentPageSize } from "./agent-view.ts";
import { locales } from "./locale.ts";
import { soulSchema } from "./soul.ts";
import { idSchema, textSchema } from "./text.ts";

export const agentSearchSchema = z.object({
  locale: z.enum(locales),
  words: textSchema.max(200).optional(),
  tags: z.array(textSchema.max(200)).max(20).optional(),
  scope: z.enum(["mine", "shared"]).optional(),
  order: z.enum(["name", "newest", "oldest"]).optional(),
  /** How many to skip. */
  cursor: z.int32().min(0).optional(),
  limit: z.int().min(1).max(agentPageSize).default(agentPageSize),
});
export type AgentSearch = z.input<typeof agentSearchSchema>;

export const soulVersionSchema = z.int32().min(1);

/** `soul` is the whole Soul as the editor has it, and `baseVersion` the version that the editor started from. */
export const revisionSchema = z.object({
  agentId: idSchema,
  baseVersion: soulVersionSchema,
  soul: soulSchema,
});
export type Revision = z.infer<typeof revisionSchema>;

export const draftRequestSchema = z.object({
  idea: textSchema.trim().min(1, "must not be empty").max(2000),
  locale: z.enum(locales),
});
export type DraftRequest = z.infer<typeof draftRequestSchema>;
