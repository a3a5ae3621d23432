import * as z from "zod";
import { limits } from "./limits.ts";
import { labelSchema, textSchema } from "./text.ts";

export const personaFieldsSchema = z.object({
  /** What `{{user}}` becomes. */
  name: labelSchema,
  description: textSchema.max(
    limits.messageCharacters,
    `is longer than ${limits.messageCharacters} characters`,
  ),
  /** Whether new conversations start with it. At most one persona of a user has this. */
  isDefault: z.boolean(),
});
export type PersonaFields = z.infer<typeof personaFieldsSchema>;

export interface Persona extends PersonaFields {
  id: string;
}
