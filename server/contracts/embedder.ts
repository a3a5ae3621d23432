import type { Failure } from "./errors.ts";

/** The default is first. Each is fetched from its publisher, and serves English and Chinese. */
export const embeddingModels = [
  {
    id: "granite-97m",
    name: "Granite Embedding 97M Multilingual R2",
    publisher: "IBM",
    licence: "Apache-2.0",
    repository: "ibm-granite/granite-embedding-97m-multilingual-r2",
    sizeBytes: 221_000_000,
  },
  {
    id: "minilm-l12",
    name: "Paraphrase Multilingual MiniLM L12 v2",
    publisher: "Sentence Transformers",
    licence: "Apache-2.0",
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    sizeBytes: 480_000_000,
  },
] as const;

export type EmbeddingModel = (typeof embeddingModels)[number];

/** In every state but `ready`, some or all records are found by their words alone. */
export type EmbedderStatus =
  /** `WAYFOLK_EMBEDDER` is `none`. */
  | { state: "off"; cause: "setting" }
  /** Nothing has needed the model yet. */
  | { state: "off"; cause: "unused" }
  /** `totalBytes` is zero while the runtime is installed, which reports no progress. */
  | { state: "fetching"; modelName: string; doneBytes: number; totalBytes: number }
  | { state: "embedding"; modelName: string; done: number; total: number }
  | { state: "ready"; modelName: string }
  | { state: "failed"; modelName: string; failure: Failure; retryAt: string };
