import * as z from "zod";
import { idSchema, textSchema } from "./text.ts";

export const actionVerbs = ["discover", "dry-run", "verify", "commit"] as const;
export type ActionVerb = (typeof actionVerbs)[number];

export type Sensitivity = "low" | "medium" | "high";

/** A scope names one verb, and one action or `*` for all. */
export function grants(scopes: readonly string[], verb: ActionVerb, action: string): boolean {
  return scopes.includes(`action.${verb}.${action}`) || scopes.includes(`action.${verb}.*`);
}

/** `input` is checked against the action's own schema, once the caller is known to have its scope. */
export const actionCallSchema = z.object({ action: textSchema.max(100), input: z.unknown() });
export type ActionCall = z.infer<typeof actionCallSchema>;

export const actionRequestSchema = actionCallSchema.extend({ id: idSchema });
export type ActionRequest = z.infer<typeof actionRequestSchema>;
