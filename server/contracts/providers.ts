export type Protocol = "openai" | "anthropic" | "google";

interface Provider {
  label: string;
  protocol: Protocol;
  /** Hosted providers need a key, and local servers an address. */
  kind: "hosted" | "local" | "builtin";
  baseUrl: string;
}

export const providerIds = [
  "openai",
  "anthropic",
  "google",
  "openrouter",
  "deepseek",
  "ollama",
  "lmstudio",
  "llamacpp",
  "custom",
  "builtin",
] as const;
export type ProviderId = (typeof providerIds)[number];

export const providers: Record<ProviderId, Provider> = {
  openai: { label: "OpenAI", protocol: "openai", kind: "hosted", baseUrl: "https://api.openai.com/v1" },
  anthropic: {
    label: "Anthropic",
    protocol: "anthropic",
    kind: "hosted",
    baseUrl: "https://api.anthropic.com/v1",
  },
  google: {
    label: "Google",
    protocol: "google",
    kind: "hosted",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
  },
  openrouter: {
    label: "OpenRouter",
    protocol: "openai",
    kind: "hosted",
    baseUrl: "https://openrouter.ai/api/v1",
  },
  deepseek: { label: "DeepSeek", protocol: "openai", kind: "hosted", baseUrl: "https://api.deepseek.com/v1" },
  ollama: { label: "Ollama", protocol: "openai", kind: "local", baseUrl: "http://127.0.0.1:11434/v1" },
  lmstudio: { label: "LM Studio", protocol: "openai", kind: "local", baseUrl: "http://127.0.0.1:1234/v1" },
  llamacpp: { label: "llama.cpp", protocol: "openai", kind: "local", baseUrl: "http://127.0.0.1:8080/v1" },
  custom: { label: "OpenAI-compatible", protocol: "openai", kind: "local", baseUrl: "" },
  builtin: { label: "Wayfolk", protocol: "openai", kind: "builtin", baseUrl: "" },
};

const nearbyHost =
  /^https?:\/\/(127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\]|[^./]+(\.local|\.internal)?(:|\/|$))/i;

/** Whether a model runs on its user's own hardware, which serves few requests at once. */
export function isLocal(provider: ProviderId, baseUrl: string): boolean {
  return provider === "custom" ? nearbyHost.test(baseUrl) : providers[provider].kind !== "hosted";
}

/** Where a route starts. `contextTokens` is the model's own size, when its server tells. */
export function routeDefaults(provider: ProviderId, baseUrl: string, contextTokens?: number) {
  const local = isLocal(provider, baseUrl);
  // A paid route starts at 32k however large the model, because every token of context is billed each turn.
  const context = local
    ? (contextTokens ?? (provider === "ollama" ? 4096 : 8192))
    : Math.min(contextTokens ?? Infinity, 32_768);
  return {
    contextTokens: context,
    replyTokens: replyTokensFor(context),
    firstChunkSeconds: local ? 600 : 60,
    silenceSeconds: 60,
  };
}

export function replyTokensFor(contextTokens: number): number {
  return Math.min(2048, Math.floor(contextTokens / 4));
}
