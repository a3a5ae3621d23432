import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { type CompletionRequest, RefusedRequest } from "./completion-request.ts";
import type { Delta, Outcome } from "./engine.ts";

/** Writes a reply as OpenAI's chunks. Headers wait for the first, so an early failure gets a status. */
export function openCompletionStream(response: ServerResponse, request: CompletionRequest) {
  const envelope = {
    id: `chatcmpl-${randomUUID()}`,
    object: "chat.completion.chunk",
    created: Math.floor(Date.now() / 1000),
    model: request.model,
  };

  function writeChoice(delta: Delta | object, finishReason: string | null): void {
    const isFirst = !response.headersSent;
    if (isFirst)
      response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
    const choice = {
      index: 0,
      delta: isFirst ? { role: "assistant", ...delta } : delta,
      finish_reason: finishReason,
    };
    response.write(frame({ ...envelope, choices: [choice] }));
  }

  return {
    write: (delta: Delta) => writeChoice(delta, null),

    finish({ finishReason, promptTokens, cachedTokens, completionTokens }: Outcome): void {
      writeChoice({}, finishReason);
      const usage = {
        prompt_tokens: promptTokens,
        completion_tokens: completionTokens,
        total_tokens: promptTokens + completionTokens,
        prompt_tokens_details: { cached_tokens: cachedTokens },
      };
      if (request.stream_options?.include_usage) response.write(frame({ ...envelope, choices: [], usage }));
      response.end("data: [DONE]\n\n");
    },
  };
}

export function endWithError(response: ServerResponse, cause: unknown): void {
  const message = cause instanceof Error ? cause.message : String(cause);
  const { status, code } =
    cause instanceof RefusedRequest ? cause : { status: 500, code: "generation_failed" };
  const body = { error: { message, code, type: status < 500 ? "invalid_request_error" : "server_error" } };
  if (response.headersSent) response.end(frame(body));
  else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function frame(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}
