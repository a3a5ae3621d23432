import { existsSync } from "node:fs";
import path from "node:path";
import { readOrEmpty } from "./database.ts";

export interface Launch {
  dir: string;
  modelDir: string;
  databaseUrl: string;
  port: number;
  key: string;
}

/** All that Hindsight's process is told. It inherits none of the instance's secrets, and needs no network. */
export async function environmentOf({ dir, modelDir, databaseUrl, port, key }: Launch) {
  const pooling = await readOrEmpty(path.join(modelDir, "1_Pooling", "config.json"));
  const settings = {
    HOST: "127.0.0.1",
    PORT: port,
    TENANT_EXTENSION: "hindsight_api.extensions.builtin.tenant:ApiKeyTenantExtension",
    TENANT_API_KEY: key,
    MCP_ENABLED: false,
    DATABASE_URL: databaseUrl,
    DB_POOL_MAX_SIZE: 30,
    WORKER_ID: "wayfolk",
    // The levels below this one quote questions.
    LOG_LEVEL: "error",
    LLM_PROVIDER: "none",
    // Its cross-encoder reads English only, and needs PyTorch.
    RERANKER_PROVIDER: "rrf",
    // Otherwise dates are looked for in two hundred languages.
    QUERY_ANALYZER_LANGUAGES: "en,zh",
    EMBEDDINGS_PROVIDER: "onnx",
    EMBEDDINGS_ONNX_MODEL_PATH: ["model.onnx", "onnx/model.onnx"]
      .map((name) => path.join(modelDir, name))
      .find(existsSync),
    EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH: modelDir,
    EMBEDDINGS_ONNX_POOLING: pooling && JSON.parse(pooling).pooling_mode_cls_token ? "cls" : "mean",
    EMBEDDINGS_ONNX_QUERY_PREFIX: "",
    EMBEDDINGS_ONNX_PASSAGE_PREFIX: "",
    // The built-in substrate's models read one text at a time.
    EMBEDDINGS_ONNX_BATCH_SIZE: 1,
  };
  return {
    ...Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [`HINDSIGHT_API_${name}`, `${value}`]),
    ),
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: dir,
    USERPROFILE: dir,
    // Two of its libraries would otherwise call their makers at start.
    HF_HUB_OFFLINE: "1",
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
  };
}
