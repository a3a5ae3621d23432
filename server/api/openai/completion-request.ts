import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { samplerSchema } from "#contracts/route.ts";
import { textSchema } from "#contracts/text.ts";
import type { HistoryRequest } from "#runtime";
import { describeIssues } from "../describe-issues.ts";

const textPart = z.object({ type: z.literal("text"), text: z.string() });
const contentSchema = z
  .union([z.string(), z.null(), z.array(textPart)], "must be text; pictures and audio are not supported")
  .transform((content) =>
    Array.isArray(content) ? content.map((part) => part.text).join("\n") : (content ?? ""),
  )
  .pipe(textSchema.max(limits.messageCharacters, `is longer than ${limits.messageCharacters} characters`));

const { shape: sampler } = samplerSchema;
const requestSchema = z.object({
  model: textSchema.min(1).max(256),
  messages: z.array(
    z.object({ role: z.enum(["system", "developer", "user", "assistant"]), content: contentSchema }),
  ),
  stream: z.boolean().optional(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).optional(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  temperature: sampler.temperature,
  top_p: sampler.topP,
  frequency_penalty: sampler.frequencyPenalty,
  presence_penalty: sampler.presencePenalty,
  seed: z.int().optional(),
  stop: z.union([z.string(), z.array(z.string()).max(16)]).optional(),
  // Refused rather than ignored, because the answer would not be what the client asked for.
  n: z.literal(1, "only one choice is supported").optional(),
  tool_choice: z.enum(["none", "auto"], "tool calls are not supported").optional(),
  response_format: z.object({ type: z.literal("text", "only text replies are supported") }).optional(),
});

export interface CompletionRequest {
  turn: HistoryRequest;
  stream: boolean;
  includeUsage: boolean;
}

function withoutAbsent<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)) as Partial<Fields>;
}

function turnOf({ role, content }: { role: string; content: string }): HistoryRequest["turns"][number] {
  // Clients send back the reasoning that they were shown, which does not belong in a later prompt.
  if (role === "assistant") return { speaker: "agent", text: content.replace(/^.*?<\/think>\s*/s, "") };
  if (role === "user") return { speaker: "user", text: content };
  // Many chat templates refuse a late system message, so it joins the user's turn as a stage note.
  return { speaker: "user", text: content && `[${content}]`, hasMacros: true };
}

export function readCompletionRequest(json: unknown): CompletionRequest {
  // OpenAI's clients send null for an option that is not set.
  const parsed = requestSchema.safeParse(json && typeof json === "object" ? withoutAbsent(json) : json);
  if (!parsed.success) throw new WayfolkError("BAD_INPUT", describeIssues(parsed.error));
  const body = parsed.data;
  const firstTurn = body.messages.findIndex(({ role }) => role === "user" || role === "assistant");
  if (firstTurn < 0) throw new WayfolkError("BAD_INPUT", "messages: needs a user or assistant message");
  const instructions = body.messages
    .slice(0, firstTurn)
    .map(({ content }) => content)
    .join("\n\n");
  if (instructions.length > limits.messageCharacters) {
    throw new WayfolkError(
      "BAD_INPUT",
      `messages: the leading system messages are longer than ${limits.messageCharacters} characters together`,
    );
  }
  const stop = [body.stop ?? []].flat();
  return {
    stream: body.stream ?? false,
    includeUsage: body.stream_options?.include_usage ?? false,
    turn: {
      agentHandle: body.model,
      instructions,
      turns: body.messages.slice(firstTurn).map(turnOf),
      overrides: {
        maxTokens: body.max_completion_tokens ?? body.max_tokens,
        seed: body.seed,
        stop: stop.length > 0 ? stop : undefined,
        sampler: withoutAbsent({
          temperature: body.temperature,
          topP: body.top_p,
          frequencyPenalty: body.frequency_penalty,
          presencePenalty: body.presence_penalty,
        }),
      },
    },
  };
}
