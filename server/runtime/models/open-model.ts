import type { LanguageModelV4 } from "@ai-sdk/provider";
import { laneHeader } from "#contracts/local-model.ts";
import { providers } from "#contracts/providers.ts";
import { cacheMark, endsCachedPrefix } from "./cache-marks.ts";
import type { Endpoint, ModelDeps, ModelRequest, Route } from "./model-call.ts";

/** It follows no redirect, which would take the chat, and a key in any header but one, to another server. */
export function fetchFor({ outbound }: ModelDeps, { trusted }: Endpoint): typeof fetch {
  const send = trusted ? outbound.trusted : outbound.guarded;
  return (url, init) => send(url, { ...init, redirect: "manual" });
}

/** The AI SDK's client for a route. Each protocol's code is loaded when it is first used. */
export async function openModel(
  deps: ModelDeps,
  route: Route,
  request: ModelRequest,
): Promise<LanguageModelV4> {
  const builtin = route.provider === "builtin";
  const { baseUrl, apiKey } = builtin
    ? await deps.localModels.endpoint(route.model, route.contextTokens, request.signal)
    : route;
  // An empty key, because the SDK would look for a missing one in the server's own environment.
  const settings = { baseURL: baseUrl, apiKey: apiKey ?? "", fetch: fetchFor(deps, route) };
  switch (providers[route.provider].protocol) {
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(settings)(route.model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogle(settings)(route.model);
    case "openai":
      return (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        ...settings,
        name: route.provider,
        headers: builtin && request.background ? { [laneHeader]: "background" } : {},
        includeUsage: true,
        supportsStructuredOutputs: true,
        transformRequestBody: (body) => inDialect(body, route, request),
      })(route.model);
  }
}

function inDialect(
  body: Record<string, unknown>,
  route: Route,
  request: ModelRequest,
): Record<string, unknown> {
  if (route.provider === "openai" || route.baseUrl === providers.openai.baseUrl) {
    // OpenAI refuses samplers that it does not have, and its reasoning models refuse `max_tokens`.
    const { max_tokens, ...rest } = body;
    return { ...rest, max_completion_tokens: max_tokens };
  }
  const { topK, minP } = request.sampler ?? route.sampler;
  const sampled = { ...body, top_k: topK, min_p: minP };
  if (route.provider === "openrouter" && route.model.startsWith("anthropic/")) {
    const messages = (body.messages as { content: string }[]).map((message, index) =>
      endsCachedPrefix(index, request.prompt)
        ? { ...message, content: [{ type: "text", text: message.content, cache_control: cacheMark }] }
        : message,
    );
    return { ...sampled, messages };
  }
  // DeepSeek has a JSON mode, but takes no schema.
  const jsonOnly = route.provider === "deepseek" && request.jsonSchema;
  return jsonOnly ? { ...sampled, response_format: { type: "json_object" } } : sampled;
}
