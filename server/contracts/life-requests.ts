import * as z from "zod";
import { weekdays } from "./hook.ts";
import { cadences, lifeLimits, lifeScopes } from "./life.ts";
import { idSchema, textSchema } from "./text.ts";

export const timeOfDaySchema = z.iso.time({ precision: -1, error: "must be a time like 08:00" });

export const weekdaysSchema = z
  .array(z.int().min(1).max(7))
  .min(1)
  .max(7)
  .overwrite((named) => weekdays.filter((day) => named.includes(day)));

const minutes = z
  .int()
  .min(1)
  .max(lifeLimits.daysAhead * 24 * 60);

export const triggerSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("once"),
    date: z.iso.date().startsWith("2", "must be in this millennium"),
    time: timeOfDaySchema,
  }),
  z.object({ type: z.literal("weekly"), days: weekdaysSchema, time: timeOfDaySchema }),
  z.object({ type: z.literal("delay"), minutes }),
  z.object({ type: z.literal("idle"), minutes }),
  z.object({ type: z.literal("chatEnded") }),
]);

export const reasonSchema = textSchema.trim().min(1, "must not be empty").max(lifeLimits.reasonCharacters);

const dailyTokens = z.int().min(lifeLimits.leastDailyTokens).max(lifeLimits.mostDailyTokens);

export const lifeRequestSchema = z.object({
  agentId: idSchema,
  scope: z.enum(lifeScopes).default("relationship"),
});
export type LifeRequest = z.infer<typeof lifeRequestSchema>;

export const configureRequestSchema = lifeRequestSchema.extend({
  cadence: z.enum(cadences).optional(),
  dailyTokens: dailyTokens.optional(),
});
export type ConfigureRequest = z.infer<typeof configureRequestSchema>;

export const planRequestSchema = z.object({
  id: idSchema,
  agentId: idSchema,
  trigger: triggerSchema,
  reason: reasonSchema,
});
export type PlanRequest = z.infer<typeof planRequestSchema>;

export const lifePreferencesSchema = z.object({
  quietFrom: timeOfDaySchema,
  quietTo: timeOfDaySchema,
  dailyTokens,
  mostUnanswered: z.int().min(1).max(20),
});
