import * as z from "zod";
import { locales } from "./locale.ts";
import { loreEntrySchema } from "./lore.ts";

const worldTextSchema = z.object({
  name: z.string().min(1),
  /** One line under the name. It never reaches a prompt. */
  tagline: z.string(),
  /** What every agent here is told about the world. */
  premise: z.string(),
  rules: z.array(z.string()),
  places: z.array(z.object({ key: z.string().min(1), name: z.string().min(1), description: z.string() })),
  lore: z.array(loreEntrySchema).default([]),
});
export type WorldText = z.infer<typeof worldTextSchema>;

/** What a release fixes about a world. */
export const worldTruthSchema = worldTextSchema.extend({
  translations: z.partialRecord(z.enum(locales), worldTextSchema).optional(),
  cover: z.string(),
  /** The OKLCH hue that tints the interface while this world is on screen. */
  accentHue: z.number().min(0).max(360),
  timeflow: z.object({ utcOffsetMinutes: z.int().min(-720).max(840) }),
});
export type WorldTruth = z.infer<typeof worldTruthSchema>;

export const worldDefinitionSchema = z.object({
  slug: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/),
  truth: worldTruthSchema,
});
export type WorldDefinition = z.input<typeof worldDefinitionSchema>;

export const hubWorldSlug = "oasis";

export const worldRoles = ["owner", "creator", "moderator", "member"] as const;
export type WorldRole = (typeof worldRoles)[number];

/** What a world's history records. */
export type WorldEvent =
  | { type: "world.published"; release: number }
  | { type: "agent.arrived"; agentId: string; placeKey: string }
  | { type: "role.changed"; userId: string; role: WorldRole | null };
