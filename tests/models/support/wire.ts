const data = (body: object) => `data: ${JSON.stringify(body)}\n\n`;
const event = (type: string, fields = {}) => `event: ${type}\n${data({ type, ...fields })}`;
const choice = (delta: object, finish_reason: string | null = null) =>
  data({ choices: [{ index: 0, delta, finish_reason }], novelty: true });
const candidate = (part: object) => data({ candidates: [{ content: { role: "model", parts: [part] } }] });
const block = (index: number, content_block: object, delta: object) =>
  event("content_block_start", { index, content_block }) +
  event("content_block_delta", { index, delta }) +
  event("content_block_stop", { index });

/** Each protocol's stream, piece by piece. Every end reports 11 tokens in, 4 of them cached, and 7 out. */
export const wire = {
  openai: {
    start: `: keep-alive\n\n${choice({ role: "assistant", content: null })}`,
    reasoning: (text: string) => choice({ reasoning_content: text }),
    text: (content: string) => choice({ content }),
    end: (reason: string) =>
      `${choice({}, reason)}${data({
        choices: [],
        usage: { prompt_tokens: 11, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 4 } },
      })}data: [DONE]\n\n`,
    reasons: { stop: "stop", length: "length", refused: "content_filter" },
    error: (message: string) => data({ error: { message, code: 503 } }),
  },
  anthropic: {
    start:
      event("message_start", {
        message: { id: "msg_1", role: "assistant", usage: { input_tokens: 7, cache_read_input_tokens: 4 } },
      }) + event("ping"),
    reasoning: (thinking: string) =>
      block(0, { type: "thinking", thinking: "" }, { type: "thinking_delta", thinking }),
    text: (text: string) => block(1, { type: "text", text: "" }, { type: "text_delta", text }),
    end: (stop_reason: string) =>
      event("message_delta", { delta: { stop_reason }, usage: { output_tokens: 7 } }) + event("message_stop"),
    reasons: { stop: "end_turn", length: "max_tokens", refused: "refusal" },
    error: (message: string) => event("error", { error: { type: "overloaded_error", message } }),
  },
  google: {
    start: data({ candidates: [{ content: { role: "model" } }], usageMetadata: { promptTokenCount: 11 } }),
    reasoning: (text: string) => candidate({ text, thought: true }),
    text: (text: string) => candidate({ text }),
    end: (finishReason: string) =>
      data({
        candidates: [{ finishReason }],
        usageMetadata: { promptTokenCount: 11, cachedContentTokenCount: 4, candidatesTokenCount: 7 },
      }),
    reasons: { stop: "STOP", length: "MAX_TOKENS", refused: "SAFETY" },
    error: (message: string) => data({ error: { code: 503, message, status: "UNAVAILABLE" } }),
  },
};

export const protocols = ["openai", "anthropic", "google"] as const;
