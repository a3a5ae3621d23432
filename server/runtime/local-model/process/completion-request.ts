import * as z from "zod";
import { grammarSchema } from "./grammar-schema.ts";

const contentSchema = z.union([
  z.string(),
  z
    .array(z.object({ type: z.literal("text"), text: z.string() }))
    .transform((parts) => parts.map(({ text }) => text).join("")),
]);
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

export const completionRequestSchema = z.object({
  model: z.string().default("built-in"),
  messages: z
    .array(z.object({ role: z.enum(["system", "user", "assistant"]), content: contentSchema }))
    .refine((messages) => messages.at(-1)?.role === "user", "must end with the user's turn"),
  stream: z.literal(true, { error: "only streaming is served" }),
  stream_options: optional(z.object({ include_usage: z.boolean().optional() })),
  max_tokens: optional(z.int().positive()),
  temperature: optional(z.number().min(0)),
  top_p: optional(z.number().min(0).max(1)),
  top_k: optional(z.int().min(0)),
  min_p: optional(z.number().min(0).max(1)),
  frequency_penalty: optional(z.number()),
  presence_penalty: optional(z.number()),
  seed: optional(z.int()),
  stop: optional(z.union([z.string().transform((stop) => [stop]), z.array(z.string())])),
  response_format: optional(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("text") }),
      z.object({ type: z.literal("json_schema"), json_schema: z.object({ schema: grammarSchema }) }),
    ]),
  ),
});
export type CompletionRequest = z.infer<typeof completionRequestSchema>;

/** A request that is answered with an HTTP error, in OpenAI's terms. */
export class RefusedRequest extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}
