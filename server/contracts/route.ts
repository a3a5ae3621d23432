import * as z from "zod";
import { type ProviderId, providerIds } from "./providers.ts";
import { labelSchema, textSchema } from "./text.ts";

/** A setting that is left out is not sent, so the provider's own default applies. */
export const samplerSchema = z.object({
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().min(0).max(1).optional(),
  topK: z.int().min(0).max(1000).optional(),
  minP: z.number().min(0).max(1).optional(),
  frequencyPenalty: z.number().min(-2).max(2).optional(),
  presencePenalty: z.number().min(-2).max(2).optional(),
});
export type Sampler = z.infer<typeof samplerSchema>;

const price = z.number().min(0).max(100_000).optional();

/** US dollars for a million tokens. Cached input with no price of its own costs as much as other input. */
export const pricesSchema = z.object({ input: price, output: price, cached: price });
export type Prices = z.infer<typeof pricesSchema>;

/** Whether the sidecar follows the reply's prose, or comes from a second call held to a schema. */
export const sidecarModes = ["inline", "separate"] as const;
export type SidecarMode = (typeof sidecarModes)[number];

export const routeSettingsSchema = z.object({
  name: labelSchema,
  provider: z.enum(providerIds),
  baseUrl: textSchema.trim().max(2048),
  model: textSchema.trim().min(1).max(4096),
  shared: z.boolean(),
  contextTokens: z.int().min(1024).max(10_000_000),
  replyTokens: z.int().min(16).max(200_000),
  sampler: samplerSchema,
  prices: pricesSchema.optional(),
  sidecarMode: z.enum(sidecarModes),
  firstChunkSeconds: z.int().min(1).max(3600),
  silenceSeconds: z.int().min(1).max(3600),
});
export type RouteSettings = z.infer<typeof routeSettingsSchema>;

export const apiKeySchema = z
  .string()
  .trim()
  .max(4096)
  .regex(/^[\x20-\x7e]*$/, "holds a character that no key has; copy it again");

/** A key to use for a call: one just typed, or the one stored with a route. */
export const keySourceSchema = z.object({ apiKey: apiKeySchema.optional(), routeId: z.uuid().optional() });
export type KeySource = z.infer<typeof keySourceSchema>;

/** What anyone who may chat on a route sees of it. */
export interface RouteView {
  id: string;
  name: string;
  provider: ProviderId;
  /** The host that receives the text, or null for the built-in model. */
  host: string | null;
  shared: boolean;
  /** Null for those who may not edit the route. */
  settings: (RouteSettings & { hasKey: boolean }) | null;
}

export interface ModelListing {
  id: string;
  contextTokens?: number;
  prices?: Prices;
}

export const environmentRouteId = "environment";
