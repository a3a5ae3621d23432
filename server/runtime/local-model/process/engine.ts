import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { GpuKind } from "#contracts/local-model.ts";
import { chooseChatWrapper } from "./choose-chat-wrapper.ts";
import { type CompletionRequest, RefusedRequest } from "./completion-request.ts";
import { evaluatePrompt } from "./evaluate-prompt.ts";
import type { Lane } from "./lanes.ts";
import { importLlamaApi, type Turn } from "./llama-api.ts";
import type { LoadOrder } from "./messages.ts";

export type Delta = { content: string } | { reasoning_content: string };

export interface Outcome {
  finishReason: "stop" | "length";
  promptTokens: number;
  cachedTokens: number;
  completionTokens: number;
}

export interface Engine {
  gpu: GpuKind | null;
  /** One call at a time. Each lane has a prompt cache of its own. */
  complete(
    request: CompletionRequest,
    lane: Lane,
    signal: AbortSignal,
    emit: (delta: Delta) => void,
  ): Promise<Outcome>;
}

// At the very end of the context the library would silently drop old messages to make room.
const reservedTokens = 16;
// Ours before the last user turn, the library's two around the reply, and one from the turn before.
const checkpointsPerLane = 4;

export async function loadEngine({ runtimeDir, modelPath, contextTokens }: LoadOrder): Promise<Engine> {
  const api = await importLlamaApi(runtimeDir);
  let firstLoggedError: string | undefined;
  const llama = await api.getLlama({
    build: "never",
    skipDownload: true,
    progressLogs: false,
    logger(level, message) {
      if (level === "error") firstLoggedError ??= message.trim();
      console.error(`${level}: ${message.trim()}`);
    },
  });
  const sequences = 2;
  const model = await llama
    .loadModel({
      modelPath,
      gpuLayers: { fitContext: { contextSize: contextTokens * sequences } },
      // Each turn rewinds the cache, and the library rewinds a sliding window even into cells it has dropped.
      defaultContextSwaFullCache: true,
    })
    .catch(async (cause: unknown) => {
      // The library throws only "Failed to load model". The reason follows in llama.cpp's log, from another thread.
      await sleep(250);
      throw firstLoggedError ? new Error(firstLoggedError, { cause }) : cause;
    });
  // The library's default is at least four threads, which crawls on fewer cores.
  const threads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism()));
  const context = await model.createContext({ contextSize: contextTokens, sequences, threads });
  const chatWrapper = chooseChatWrapper(api, model);
  const gpu = (model.gpuLayers > 0 && llama.gpu) || null;

  function openLane() {
    const sequence = context.getSequence({ checkpoints: { max: checkpointsPerLane } });
    return { sequence, chat: new api.LlamaChat({ contextSequence: sequence, chatWrapper }) };
  }
  const lanes = { chat: openLane(), background: openLane() };

  function tokenize(turns: Turn[]) {
    const chatHistory: Turn[] = [...turns, { type: "model", response: [] }];
    return chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
  }

  /** The last user turn carries text that changes, such as the time, so the next prompt differs from there. */
  function countStableTokens(turns: Turn[], tokens: number[]): number {
    const withOtherTurn = tokenize([...turns.slice(0, -1), { type: "user", text: "\0" }]);
    return tokens.findIndex((token, index) => token !== withOtherTurn[index]);
  }

  return {
    gpu,
    async complete(request, lane, signal, emit) {
      const { sequence, chat } = lanes[lane];
      const turns = request.messages.map(toTurn);
      const tokens = tokenize(turns);
      const roomTokens = contextTokens - reservedTokens - tokens.length;
      if (roomTokens < 1) {
        const message = `The prompt has ${tokens.length} tokens and the context holds ${contextTokens}.`;
        throw new RefusedRequest(400, "context_length_exceeded", message);
      }
      const format = request.response_format;
      const grammar =
        format?.type === "json_schema"
          ? await llama.createGrammarForJsonSchema(format.json_schema.schema)
          : undefined;

      const stableTokens = sequence.needsCheckpoints ? countStableTokens(turns, tokens) : 0;
      const cachedTokens = await evaluatePrompt(
        sequence,
        { tokens, stableTokens, stepTokens: gpu ? 512 : 64 },
        signal,
      );
      const outputBefore = sequence.tokenMeter.usedOutputTokens;
      const { metadata } = await chat.generateResponse(turns, {
        signal,
        grammar,
        maxTokens: Math.min(request.max_tokens ?? roomTokens, roomTokens),
        temperature: request.temperature ?? 0.8,
        topP: request.top_p,
        topK: request.top_k,
        minP: request.min_p,
        // The library's default seed is the current second, which makes a quick retry repeat itself.
        seed: (request.seed ?? randomInt(2 ** 31)) >>> 0,
        repeatPenalty: {
          penalty: 1,
          frequencyPenalty: request.frequency_penalty,
          presencePenalty: request.presence_penalty,
        },
        customStopTriggers: request.stop?.filter(Boolean) ?? [],
        // Closes the thought of a model that starts one anyway.
        budgets: { thoughtTokens: 0 },
        onResponseChunk({ type, text }) {
          if (text) emit(type === "segment" ? { reasoning_content: text } : { content: text });
        },
      });
      return {
        finishReason: metadata.stopReason === "maxTokens" ? "length" : "stop",
        promptTokens: tokens.length,
        cachedTokens,
        completionTokens: sequence.tokenMeter.usedOutputTokens - outputBefore,
      };
    },
  };
}

function toTurn({ role, content }: CompletionRequest["messages"][number]): Turn {
  return role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content };
}
