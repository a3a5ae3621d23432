import type {
  LanguageModelV4CallOptions,
  LanguageModelV4Prompt,
  LanguageModelV4StreamPart,
} from "@ai-sdk/provider";
import type { FinishReason } from "#contracts/conversation.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import { environmentRouteId } from "#contracts/route.ts";
import { storable } from "#contracts/text.ts";
import { cacheMark, endsCachedPrefix } from "./cache-marks.ts";
import type { HearOutput, ModelDeps, ModelFinish, ModelRequest, Route } from "./model-call.ts";
import { ModelError, toModelError } from "./model-error.ts";
import { openModel } from "./open-model.ts";

type FinishPart = Extract<LanguageModelV4StreamPart, { type: "finish" }>;

// Several times what any tokenizer averages.
const mostCharactersPerToken = 16;

/** One request to a model. It returns only if the stream reached a proper end, and throws a typed error if not. */
export async function streamOnce(
  deps: ModelDeps,
  route: Route,
  request: ModelRequest,
  hear: HearOutput,
): Promise<ModelFinish> {
  const connection = new AbortController();
  const signal = AbortSignal.any([request.signal, connection.signal]);
  let cancelDeadline = () => {};
  const allow = (seconds: number) => {
    cancelDeadline();
    cancelDeadline = deps.clock.after(seconds * 1000, () =>
      connection.abort(new ModelError("MODEL_TIMEOUT")),
    );
  };
  try {
    allow(route.firstChunkSeconds);
    const model = await openModel(deps, route, { ...request, signal });
    const options = callOptions(route, request, signal);
    // On the environment's route, outside tools tell a reply from any other call by its being streamed.
    if (route.id === environmentRouteId && !request.makesReply) {
      const answer = await model.doGenerate(options);
      for (const part of answer.content) if (part.type === "text") hear("text", part.text);
      return readFinish(answer);
    }
    const { stream, response } = await model.doStream(options);
    if (/json$|html$/.test(response?.headers?.["content-type"]?.split(";")[0] ?? "")) {
      throw new ModelError("MODEL_BAD_FRAME", because("notAStream"));
    }
    // A server that ignores the limit on tokens could otherwise write until memory ran out.
    let room = Math.max(
      limits.messageCharacters,
      (request.maxTokens ?? route.replyTokens) * mostCharactersPerToken,
    );
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish") return readFinish(part);
      if ((part.type === "text-delta" || part.type === "reasoning-delta") && part.delta) {
        allow(route.silenceSeconds);
        if (part.type === "text-delta") hear("text", part.delta);
        else hear("reasoning", storable(part.delta));
        room -= part.delta.length;
        if (room < 0) return { finishReason: "length", usage: null };
      }
    }
    throw new ModelError("MODEL_STREAM_CUT");
  } catch (error) {
    throw signal.aborted ? signal.reason : toModelError(error, route.apiKey, deps.clock.now());
  } finally {
    cancelDeadline();
    connection.abort();
  }
}

function callOptions(
  route: Route,
  request: ModelRequest,
  abortSignal: AbortSignal,
): LanguageModelV4CallOptions {
  const { prompt, jsonSchema } = request;
  const { minP: _, ...sampler } = request.sampler ?? route.sampler;
  const messages: LanguageModelV4Prompt = [
    { role: "system", content: prompt.system },
    ...prompt.turns.map(({ speaker, text }) => ({
      role: speaker === "user" ? ("user" as const) : ("assistant" as const),
      content: [{ type: "text" as const, text }],
    })),
  ];
  return {
    ...sampler,
    prompt: messages.map((message, index) =>
      endsCachedPrefix(index, prompt)
        ? { ...message, providerOptions: { anthropic: { cacheControl: cacheMark } } }
        : message,
    ),
    maxOutputTokens: request.maxTokens ?? route.replyTokens,
    stopSequences: request.stop,
    seed: request.seed,
    responseFormat: jsonSchema && { type: "json", schema: jsonSchema },
    abortSignal,
  };
}

function readFinish({ finishReason, usage }: Pick<FinishPart, "finishReason" | "usage">): ModelFinish {
  const { inputTokens, outputTokens } = usage;
  return {
    finishReason: readFinishReason(finishReason),
    usage:
      inputTokens.total === undefined
        ? null
        : {
            inputTokens: inputTokens.total,
            outputTokens: outputTokens.total ?? 0,
            cachedTokens: inputTokens.cacheRead ?? 0,
          },
  };
}

function readFinishReason({ unified, raw }: FinishPart["finishReason"]): FinishReason {
  if (unified === "stop" || unified === "length") return unified;
  if (raw === undefined) throw new ModelError("MODEL_STREAM_CUT");
  // Compatible servers have their own words for an ordinary end.
  if (/^(eos|eos_token|end_turn|stop_sequence|stop)$/i.test(raw)) return "stop";
  const detail = storable(raw.slice(0, 100));
  throw new ModelError(unified === "content-filter" ? "MODEL_REFUSED" : "MODEL_FAILED", detail);
}
