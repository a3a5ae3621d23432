import OpenAI from "openai";
import { laneHeader } from "#contracts/local-model.ts";
import type { Endpoint } from "../../../server/runtime/local-model/loaded-notice.ts";

export type Params = Omit<OpenAI.ChatCompletionCreateParamsStreaming, "model" | "stream">;

export interface CallOptions {
  lane?: "background";
  signal?: AbortSignal;
  onText?(): void;
}

/** One streamed completion through the official client. */
export async function complete({ baseUrl, apiKey }: Endpoint, params: Params, options: CallOptions = {}) {
  const stream = await new OpenAI({ baseURL: baseUrl, apiKey, maxRetries: 0 }).chat.completions.create(
    { model: "built-in", stream: true, stream_options: { include_usage: true }, ...params },
    { signal: options.signal, headers: { [laneHeader]: options.lane } },
  );
  const pieces: string[] = [];
  let reasoning = "";
  let finishReason: string | undefined;
  let usage: OpenAI.CompletionUsage | undefined;
  for await (const chunk of stream) {
    const [choice] = chunk.choices;
    if (choice && "reasoning_content" in choice.delta) reasoning += choice.delta.reasoning_content;
    if (choice?.delta.content) {
      pieces.push(choice.delta.content);
      options.onText?.();
    }
    finishReason = choice?.finish_reason ?? finishReason;
    usage = chunk.usage ?? usage;
  }
  return {
    pieces,
    text: pieces.join(""),
    reasoning,
    finishReason,
    promptTokens: usage?.prompt_tokens ?? Number.NaN,
    cachedTokens: usage?.prompt_tokens_details?.cached_tokens ?? Number.NaN,
    completionTokens: usage?.completion_tokens ?? Number.NaN,
  };
}

export const ask = (content: string): Params => ({ messages: [{ role: "user", content }] });
