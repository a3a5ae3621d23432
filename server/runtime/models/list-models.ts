import * as z from "zod";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type Protocol, type ProviderId, providers } from "#contracts/providers.ts";
import { because } from "#contracts/reasons.ts";
import type { KeySource, ModelListing, RouteSettings } from "#contracts/route.ts";
import type { RuntimeDeps } from "../deps.ts";
import { draftEndpoint } from "./draft-endpoint.ts";
import type { Endpoint } from "./model-call.ts";
import { refusalError, toModelError } from "./model-error.ts";
import { fetchFor } from "./open-model.ts";

const patienceMs = 15_000;
const largestListBytes = 16 * 1024 * 1024;
const size = z.int().positive().optional().catch(undefined);

// OpenRouter lists dollars a token, as text, and -1 for a model that routes to others.
const perMillion = z
  .string()
  .transform((perToken) => Number((Number(perToken) * 1e6).toPrecision(6)))
  .pipe(z.number().min(0));
const pricing = z
  .object({ prompt: perMillion, completion: perMillion, input_cache_read: perMillion.optional() })
  .transform(({ prompt, completion, input_cache_read }) => ({
    input: prompt,
    output: completion,
    cached: input_cache_read,
  }))
  .optional()
  .catch(undefined);

const openAiShaped = z
  .object({
    data: z
      .array(
        z.object({
          id: z.string(),
          context_length: size,
          max_model_len: size,
          max_input_tokens: size,
          pricing,
        }),
      )
      // Ollama answers null until a model has been pulled.
      .nullable(),
  })
  .transform(({ data }) =>
    (data ?? []).map(({ id, context_length, max_model_len, max_input_tokens, pricing }) => ({
      id,
      prices: pricing,
      contextTokens: context_length ?? max_model_len ?? max_input_tokens,
    })),
  );

const googleShaped = z
  .object({
    models: z.array(
      z.object({
        name: z.string(),
        inputTokenLimit: size,
        supportedGenerationMethods: z.array(z.string()).default([]),
      }),
    ),
  })
  .transform(({ models }) =>
    models
      .filter((model) => model.supportedGenerationMethods.includes("generateContent"))
      .map((model) => ({ id: model.name.replace(/^models\//, ""), contextTokens: model.inputTokenLimit })),
  );

// Anthropic and Google page their lists, at most 1,000 to a page: far more models than either has.
const catalogs: Record<Protocol, { path: string; schema: z.ZodType<ModelListing[]> }> = {
  openai: { path: "/models", schema: openAiShaped },
  anthropic: { path: "/models?limit=1000", schema: openAiShaped },
  google: { path: "/models?pageSize=1000", schema: googleShaped },
};

type SizeOf = (modelId: string) => number | undefined;

/** A local server runs a model with less context than the model has, and tells how much outside `/v1`. */
const loadedSizes: Partial<Record<ProviderId, { path: string; schema: z.ZodType<SizeOf> }>> = {
  llamacpp: {
    path: "/props",
    schema: z
      .object({ default_generation_settings: z.object({ n_ctx: size }) })
      .transform((props) => () => props.default_generation_settings.n_ctx),
  },
  ollama: {
    path: "/api/ps",
    schema: z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) }).transform(
      ({ models }) =>
        (id: string) =>
          models.find((model) => model.name === id)?.context_length,
    ),
  },
  lmstudio: {
    path: "/api/v1/models",
    schema: z
      .object({
        models: z.array(
          z.object({
            loaded_instances: z.array(
              z.object({ id: z.string(), config: z.object({ context_length: size }) }),
            ),
          }),
        ),
      })
      .transform(({ models }) => models.flatMap((model) => model.loaded_instances))
      .transform(
        (loaded) => (id: string) => loaded.find((instance) => instance.id === id)?.config.context_length,
      ),
  },
};

export async function listModels(
  deps: RuntimeDeps,
  account: Account,
  draft: Pick<RouteSettings, "provider" | "baseUrl">,
  key: KeySource,
): Promise<ModelListing[]> {
  const endpoint = await draftEndpoint(deps, account, draft, key);
  const catalog = catalogs[providers[endpoint.provider].protocol];
  const models = await getJson(deps, endpoint, endpoint.baseUrl + catalog.path, catalog.schema);
  const sizes = loadedSizes[endpoint.provider];
  const root = endpoint.baseUrl.replace(/\/v1$/, "");
  // Older servers lack these pages. The size is then left to the form.
  const sizeOf =
    sizes && (await getJson(deps, endpoint, root + sizes.path, sizes.schema).catch(() => undefined));
  return models
    .map((model) => ({ ...model, contextTokens: sizeOf?.(model.id) ?? model.contextTokens }))
    .sort((a, b) => a.id.localeCompare(b.id));
}

function headersFor({ provider, apiKey = "" }: Endpoint): Record<string, string> {
  const byProtocol: Record<Protocol, Record<string, string>> = {
    openai: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
    anthropic: { "x-api-key": apiKey, "anthropic-version": "2023-06-01" },
    google: { "x-goog-api-key": apiKey },
  };
  return byProtocol[providers[provider].protocol];
}

/** Any member may name the server, so its answer is not trusted to end. */
async function readUpToLimit({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > largestListBytes) throw new WayfolkError("MODEL_BAD_FRAME", because("listTooLong"));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function getJson<Value>(deps: RuntimeDeps, endpoint: Endpoint, url: string, schema: z.ZodType<Value>) {
  const signal = AbortSignal.timeout(patienceMs);
  try {
    const response = await fetchFor(deps, endpoint)(url, { headers: headersFor(endpoint), signal });
    const body = await readUpToLimit(response);
    if (!response.ok)
      throw refusalError({ status: response.status, body }, endpoint.apiKey, deps.clock.now());
    return schema.parse(JSON.parse(body));
  } catch (error) {
    if (signal.aborted) throw new WayfolkError("MODEL_TIMEOUT");
    if (error instanceof SyntaxError || error instanceof z.ZodError) {
      throw new WayfolkError("MODEL_BAD_FRAME", because("notAList"));
    }
    throw toModelError(error, endpoint.apiKey, deps.clock.now());
  }
}
