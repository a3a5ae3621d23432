// The part of node-llama-cpp that Wayfolk uses. The library is installed on demand, so its own types are
// absent from a checkout; tests/real/llama-api.test.ts checks these against them.
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { GpuKind } from "#contracts/local-model.ts";

export function importLlamaApi(runtimeDir: string): Promise<LlamaApi> {
  const entry = createRequire(path.join(runtimeDir, "package.json")).resolve("node-llama-cpp");
  return import(pathToFileURL(entry).href);
}

export interface LlamaApi {
  getLlama(options: LlamaOptions): Promise<Llama>;
  resolveChatWrapper(model: Model, options: ChatWrapperOptions): ChatWrapper;
  LlamaChat: new (options: { contextSequence: Sequence; chatWrapper: ChatWrapper }) => Chat;
}

export interface LlamaOptions {
  build: "never";
  skipDownload: true;
  progressLogs: false;
  logger(level: string, message: string): void;
}

export interface Llama {
  readonly gpu: GpuKind | false;
  readonly cpuMathCores: number;
  loadModel(options: ModelOptions): Promise<Model>;
  createGrammarForJsonSchema(schema: object): Promise<Grammar>;
}

export interface ModelOptions {
  modelPath: string;
  defaultContextSwaFullCache: boolean;
  gpuLayers: { fitContext: { contextSize: number } };
}

export interface Model {
  readonly gpuLayers: number;
  readonly tokenizer: Tokenizer;
  readonly tokens: { readonly shouldPrependBosToken: boolean };
  createContext(options: ContextOptions): Promise<Context>;
}

export interface ContextOptions {
  contextSize: number;
  sequences: number;
  threads: number;
}

export interface Context {
  getSequence(options: { checkpoints: { max: number } }): Sequence;
}

export interface Sequence {
  readonly nextTokenIndex: number;
  readonly needsCheckpoints: boolean;
  readonly tokenMeter: { readonly usedOutputTokens: number };
  adaptStateToTokens(tokens: Token[], allowShift: boolean): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: Token[]): Promise<void>;
  takeCheckpoint(): Promise<void>;
}

export interface ChatWrapperOptions {
  type?: "jinjaTemplate";
  customWrapperSettings: {
    gemma4: { reasoning: boolean };
    harmony: { reasoningEffort: "low" };
    jinjaTemplate: { reasoning: boolean };
    muse: { reasoningStrength: "low" };
    qwen: { thoughts: "discourage" };
    seed: { thinkingBudget: number };
  };
}

export interface ChatWrapper {
  readonly wrapperName: string;
  generateContextState(options: { chatHistory: readonly Turn[] }): {
    contextText: { tokenize(tokenizer: Tokenizer): Token[] };
  };
}

export interface Chat {
  generateResponse(history: Turn[], options: GenerateOptions): Promise<{ metadata: { stopReason: string } }>;
}

export interface GenerateOptions {
  signal: AbortSignal;
  maxTokens: number;
  temperature: number;
  topP: number | undefined;
  topK: number | undefined;
  minP: number | undefined;
  seed: number;
  repeatPenalty: {
    penalty: number;
    frequencyPenalty: number | undefined;
    presencePenalty: number | undefined;
  };
  customStopTriggers: string[];
  grammar: Grammar | undefined;
  budgets: { thoughtTokens: number };
  onResponseChunk(chunk: { type: "segment" | undefined; text: string }): void;
}

export type Turn =
  { type: "system"; text: string } | { type: "user"; text: string } | { type: "model"; response: string[] };
export type Token = number;

// Only ever handed back to the library.
type Tokenizer = object;
type Grammar = object;
