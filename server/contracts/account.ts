import * as z from "zod";
import { limits } from "./limits.ts";
import { locales } from "./locale.ts";
import { type Role, themes } from "./roles.ts";
import { labelSchema, textSchema } from "./text.ts";
import { tokenScopes } from "./token-scopes.ts";

export const passwordSchema = z
  .string()
  .min(limits.passwordMinCharacters, `must be at least ${limits.passwordMinCharacters} characters long`)
  .max(limits.passwordMaxCharacters, `must be at most ${limits.passwordMaxCharacters} characters long`);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}
export const timeZoneSchema = z.string().max(64).refine(isTimeZone, "is not a time zone");

export const preferencesSchema = z.object({
  name: labelSchema,
  theme: z.enum(themes),
  /** Null follows the browser. */
  locale: z.enum(locales).nullable(),
  timeZone: timeZoneSchema.nullable(),
  /** Null follows the instance's default. */
  routeId: textSchema.max(64).nullable(),
});
export type Preferences = z.infer<typeof preferencesSchema>;

export interface Account extends Preferences {
  id: string;
  role: Role;
  /** Memory is off until its user turns it on. */
  memory: "on" | "off" | "unasked";
}

export const tokenRequestSchema = z.object({
  name: labelSchema,
  /** Null never expires. */
  lifetimeDays: z.int().min(1).max(3650).nullable().default(30),
  /** By default it can only chat. */
  scopes: z.array(z.enum(tokenScopes)).min(1).max(tokenScopes.length).optional(),
});
export type TokenRequest = z.infer<typeof tokenRequestSchema>;

export type LinkKind = "setup" | "invitation" | "reset";

/** The page that each kind of one-time link opens. */
export function linkPath(kind: LinkKind, token: string): string {
  return `/${{ setup: "setup", invitation: "join", reset: "reset" }[kind]}?token=${token}`;
}
