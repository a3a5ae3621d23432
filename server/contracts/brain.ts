import * as z from "zod";
import { routeSettingsSchema, samplerSchema } from "./route.ts";
import { textSchema } from "./text.ts";

const routeId = textSchema.min(1).max(64).nullable();

/** How one user runs one agent. Whatever is null or left out follows the account's route. */
export const brainSchema = z.object({
  routeId,
  /** For summaries and other work that nobody waits for. */
  backgroundRouteId: routeId,
  sampler: samplerSchema,
  replyTokens: routeSettingsSchema.shape.replyTokens.nullable(),
});
export type Brain = z.infer<typeof brainSchema>;
