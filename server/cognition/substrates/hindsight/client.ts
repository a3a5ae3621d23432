import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";

export interface Endpoint {
  url: string;
  key: string | undefined;
}

export interface HindsightDocument {
  document_id: string;
  content: string;
  context: string;
  timestamp: string;
  tags: string[];
}

export interface RecallRequest {
  query: string;
  query_timestamp: string;
  max_tokens: number;
  tag_groups?: { not: { tags: string[] } }[];
}

const versionSchema = z.object({ api_version: z.string().max(40) });
const banksSchema = z.object({ banks: z.array(z.object({ bank_id: z.string() })) });
const recallSchema = z.object({
  results: z.array(
    z.object({
      document_id: z.string().nullish(),
      scores: z.object({ semantic: z.number().nullish(), keyword: z.number().nullish() }).nullish(),
    }),
  ),
});

export type Hit = z.infer<typeof recallSchema>["results"][number];

/** Records are stored as they are, so that even a server with a language model shows it nobody's words. */
const bankSettings = {
  retain_extraction_mode: "chunks",
  enable_observations: false,
  // About as much as a small embedding model reads.
  retain_chunk_size: 1000,
  // The graph is made of entities, which only a language model extracts.
  enable_graph_retrieval: false,
};

const banks = "/v1/default/banks";

export type Client = ReturnType<typeof connect>;

/** Hindsight's REST API. Every call ends when `signal` aborts, or after `patienceMs`. */
export function connect({ url, key }: Endpoint, patienceMs: number, signal?: AbortSignal) {
  async function call<Answer>(method: string, path: string, schema: z.ZodType<Answer>, body?: object) {
    const timeout = AbortSignal.timeout(patienceMs);
    const cut = (cause: unknown): never => {
      signal?.throwIfAborted();
      throw new WayfolkError(timeout.aborted ? "HINDSIGHT_TIMEOUT" : "HINDSIGHT_UNREACHABLE", {}, { cause });
    };
    const response = await fetch(url + path, {
      method,
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      // Words and the key go only to the address that the admin gave.
      redirect: "manual",
      signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
    }).catch(cut);
    const text = await response.text().catch(cut);
    const { ok, status } = response;
    if (method === "DELETE" && status === 404 && text.includes("Document not found")) return schema.parse({});
    if (status === 401 || status === 403) throw new WayfolkError("HINDSIGHT_KEY_REJECTED");
    // The body is left out, because it may quote a record and an admin reads this.
    if (!ok) throw new WayfolkError("HINDSIGHT_FAILED", because("answeredWithStatus", { status }));
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw new WayfolkError("HINDSIGHT_FAILED", because("notHindsight"));
    }
  }

  const anything = z.object({});
  return {
    checkHealth: () => call("GET", "/health", anything),
    version: async () => (await call("GET", "/version", versionSchema)).api_version,
    async listBanks(prefix: string): Promise<string[]> {
      const answer = await call("GET", `${banks}?q=${prefix}&limit=1000000`, banksSchema);
      return answer.banks.map(({ bank_id }) => bank_id);
    },
    openBank: (bank: string) => call("PUT", `${banks}/${bank}`, anything, bankSettings),
    deleteBank: (bank: string) => call("DELETE", `${banks}/${bank}`, anything),
    /** A document replaces the one with the same id. */
    retain: (bank: string, items: HindsightDocument[]) =>
      call("POST", `${banks}/${bank}/memories`, anything, { items, async: false }),
    deleteDocument: (bank: string, id: string) =>
      call("DELETE", `${banks}/${bank}/documents/${id}`, anything),
    async recall(bank: string, request: RecallRequest): Promise<Hit[]> {
      const body = { ...request, types: ["world"], budget: "low", include: { entities: null } };
      return (await call("POST", `${banks}/${bank}/memories/recall`, recallSchema, body)).results;
    },
  };
}
