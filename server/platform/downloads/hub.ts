import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from "undici";
import { WayfolkError } from "#contracts/errors.ts";

export interface HubSource {
  repository: string;
  file: string;
}

export interface HubFile {
  url: string;
  sizeBytes: number;
  /** SHA-256, or for a small file the SHA-1 that Git names it by. */
  checksum: string;
}

/** The hub answered, and asking again would change nothing. */
export class HubRefusal extends WayfolkError {
  constructor(detail: string) {
    super("LOCAL_MODEL_DOWNLOAD_FAILED", detail);
  }
}

export type Hub = ReturnType<typeof connectToHub>;

const silenceLimitMs = 30_000;
const maxRedirects = 5;
// Sizes and ranges count the file's own bytes.
const uncompressed = { "accept-encoding": "identity" };

export function configuredHubUrl(): string {
  return process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
}

/** Hugging Face or a mirror of it. A HubRefusal is final; any other error is worth another try. */
export function connectToHub(hubUrl: string) {
  const dispatcher: Dispatcher = new EnvHttpProxyAgent({
    headersTimeout: silenceLimitMs,
    bodyTimeout: silenceLimitMs,
  });

  return {
    async describe(source: HubSource, signal: AbortSignal): Promise<HubFile> {
      const url = `${hubUrl.replace(/\/+$/, "")}/${source.repository}/resolve/main/${source.file}`;
      if (!URL.canParse(url)) throw new HubRefusal(`HF_ENDPOINT is not an address: ${hubUrl}`);

      // The hub states the checksum on its redirect to storage, whose own ETag is something else.
      let next = url;
      let linkedTag: string | null = null;
      for (let hop = 0; hop <= maxRedirects; hop++) {
        const options = {
          method: "HEAD",
          redirect: "manual",
          headers: uncompressed,
          dispatcher,
          signal,
        } as const;
        const response = await fetch(next, options);
        await requireSuccess(response);
        const { headers } = response;
        const location = headers.get("location");
        linkedTag ??= headers.get("x-linked-etag");
        if (location && !headers.has("x-linked-size")) {
          next = new URL(location, next).href;
          continue;
        }
        const checksum = (linkedTag ?? headers.get("etag"))?.match(/\b([0-9a-f]{64}|[0-9a-f]{40})\b/)?.[0];
        const sizeBytes = Number(headers.get("x-linked-size") ?? headers.get("content-length"));
        if (checksum && sizeBytes > 0) return { url, sizeBytes, checksum };
        break;
      }
      throw new HubRefusal(`${new URL(url).host} did not state the file's size and checksum.`);
    },

    /** The file from `offset` on, or from its start when the server ignores ranges. */
    async read(file: HubFile, offset: number, signal: AbortSignal) {
      const headers = { ...uncompressed, range: `bytes=${offset}-` };
      const response = await fetch(file.url, { headers, dispatcher, signal });
      await requireSuccess(response);
      if (!response.body) throw new Error("The hub sent no content.");
      const bytes: AsyncIterable<Uint8Array> = response.body;
      return { startsAt: response.status === 206 ? offset : 0, bytes };
    },

    close: () => dispatcher.destroy(),
  };
}

async function requireSuccess(response: Response): Promise<void> {
  if (response.status < 400) return;
  await response.body?.cancel();
  const detail = `${new URL(response.url).host} answered ${response.status}.`;
  const isPassing = response.status >= 500 || [408, 429].includes(response.status);
  throw isPassing ? new Error(detail) : new HubRefusal(detail);
}
