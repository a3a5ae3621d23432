import * as z from "zod";
import { locales } from "./locale.ts";

/** `{{user}}` and `{{char}}` may stand in any field that reaches a prompt or a greeting. */
const soulTextSchema = z.object({
  name: z.string().min(1),
  /** One line under the name. It never reaches a prompt. */
  tagline: z.string(),
  description: z.string(),
  values: z.string(),
  manner: z.string(),
  voice: z.string(),
  exampleLines: z.array(z.string()),
  greetings: z.array(z.string().min(1)),
  /** Opening lines offered to the user in a new chat. */
  conversationStarters: z.array(z.string()),
});
export type SoulText = z.infer<typeof soulTextSchema>;

export const soulSchema = soulTextSchema.extend({
  translations: z.partialRecord(z.enum(locales), soulTextSchema).optional(),
});
export type Soul = z.infer<typeof soulSchema>;

export const agentDefinitionSchema = z.object({
  handle: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/),
  /** An image address. A fragment names the expression, as in `/art/mira.svg#joy`. */
  portrait: z.string(),
  soul: soulSchema,
  homeWorldSlug: z.string(),
  homePlaceKey: z.string(),
});
export type AgentDefinition = z.infer<typeof agentDefinitionSchema>;
