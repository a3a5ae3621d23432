import * as z from "zod";
import { limits } from "./limits.ts";
import { promptRoles } from "./prompt-roles.ts";
import { textSchema } from "./text.ts";

export { type PromptRole, promptRoles } from "./prompt-roles.ts";

/** A text that stands `depth` messages from the end of the history, where it weighs more than at the start. */
export const noteSchema = z.object({
  text: textSchema.max(limits.messageCharacters).default(""),
  depth: z.int().min(0).max(10_000).default(4),
  role: z.enum(promptRoles).default("system"),
});
export type Note = z.infer<typeof noteSchema>;
