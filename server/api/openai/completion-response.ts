import { describeFailure, type Failure, statusOf, WayfolkError } from "#contracts/errors.ts";
import type { Outcome, ReplyFrame, Usage } from "#contracts/frames.ts";

export interface CompletionHead {
  id: string;
  created: number;
  model: string;
}

export function errorBody(failure: Failure) {
  const type = statusOf(failure.code) < 500 ? "invalid_request_error" : "server_error";
  return { error: { message: describeFailure(failure), type, param: null, code: failure.code } };
}

function failureIn({ failure }: Outcome): Failure {
  return failure ?? { code: "INTERRUPTED" };
}

function refuseUnlessComplete(outcome: Outcome): void {
  const { code, detail } = failureIn(outcome);
  if (outcome.status !== "complete") throw new WayfolkError(code, detail);
}

function usageBody(usage: Usage | null) {
  if (!usage) return undefined;
  return {
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    total_tokens: usage.inputTokens + usage.outputTokens,
    prompt_tokens_details: { cached_tokens: usage.cachedTokens },
  };
}

export async function wholeCompletion(head: CompletionHead, frames: AsyncIterable<ReplyFrame>) {
  let reply = { text: "", reasoning: "" };
  for await (const frame of frames) {
    if (frame.type === "delta") reply[frame.channel] += frame.text;
    else if (frame.type === "restart") reply = { text: "", reasoning: "" };
    else {
      refuseUnlessComplete(frame);
      const message = {
        role: "assistant",
        content: reply.text,
        reasoning_content: reply.reasoning || undefined,
        refusal: null,
      };
      const choices = [{ index: 0, message, finish_reason: frame.finishReason, logprobs: null }];
      return { ...head, object: "chat.completion", choices, usage: usageBody(frame.usage) };
    }
  }
  throw new WayfolkError("INTERRUPTED");
}

/** The events of a streamed completion. A failure before the first is thrown, so that it can be an HTTP status. */
export async function* completionEvents(
  head: CompletionHead,
  frames: AsyncIterable<ReplyFrame>,
  includeUsage: boolean,
): AsyncGenerator<string> {
  const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
  const chunk = (fields: object) => event({ ...head, object: "chat.completion.chunk", ...fields });
  const choice = (delta: object, finish_reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta, finish_reason }] });
  let started = false;
  for await (const frame of frames) {
    if (frame.type === "delta") {
      const field = frame.channel === "text" ? "content" : "reasoning_content";
      yield choice({ role: started ? undefined : "assistant", [field]: frame.text });
      started = true;
    } else if (frame.type === "restart") {
      // The protocol cannot take text back. The model's own closing tag lets a client fold it away.
      if (started) yield choice({ content: "</think>" });
    } else {
      if (!started) refuseUnlessComplete(frame);
      if (frame.status !== "complete") return yield event(errorBody(failureIn(frame)));
      yield choice({}, frame.finishReason);
      if (includeUsage && frame.usage) yield chunk({ choices: [], usage: usageBody(frame.usage) });
      yield "data: [DONE]\n\n";
    }
  }
}
