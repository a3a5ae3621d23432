import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from "undici";
import { WayfolkError } from "#contracts/errors.ts";
import type { CatalogModel } from "./catalog.ts";

export interface HubFile {
  url: string;
  sizeBytes: number;
  sha256: string;
}

export type Hub = ReturnType<typeof connectToHub>;

const silenceLimitMs = 30_000;
const maxRedirects = 5;
// Sizes and ranges count the file's own bytes.
const uncompressed = { "accept-encoding": "identity" };

/** Hugging Face or a mirror of it. A WayfolkError is final; any other error is worth another try. */
export function connectToHub(hubUrl: string) {
  const dispatcher: Dispatcher = new EnvHttpProxyAgent({
    headersTimeout: silenceLimitMs,
    bodyTimeout: silenceLimitMs,
  });

  return {
    async describe(model: CatalogModel, signal: AbortSignal): Promise<HubFile> {
      const url = `${hubUrl.replace(/\/+$/, "")}/${model.repository}/resolve/main/${model.file}`;
      if (!URL.canParse(url)) throw refusal(`HF_ENDPOINT is not an address: ${hubUrl}`);

      // The hub states the checksum on its redirect to storage, whose own ETag is something else.
      let next = url;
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
        if (location && !headers.has("x-linked-etag")) {
          next = new URL(location, next).href;
          continue;
        }
        const sha256 = (headers.get("x-linked-etag") ?? headers.get("etag"))?.match(/\b[0-9a-f]{64}\b/)?.[0];
        const sizeBytes = Number(
          headers.get("x-linked-size") ?? (location ? 0 : headers.get("content-length")),
        );
        if (sha256 && sizeBytes > 0) return { url, sizeBytes, sha256 };
        break;
      }
      throw refusal(`${new URL(url).host} did not state the file's size and checksum.`);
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
  throw isPassing ? new Error(detail) : refusal(detail);
}

function refusal(detail: string): WayfolkError {
  return new WayfolkError("LOCAL_MODEL_DOWNLOAD_FAILED", detail);
}
