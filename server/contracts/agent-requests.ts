import * as z from "zod";
import { agentPageSize } from "./agent-view.ts";
import { locales } from "./locale.ts";
import { textSchema } from "./text.ts";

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
