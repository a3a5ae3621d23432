import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** How storage answers one request. It gets the bytes that were asked for. */
export type Delivery = (response: ServerResponse, bytes: Buffer) => void;

const deliverWhole: Delivery = (response, bytes) => response.end(bytes);

export function hangAfter(count: number): Delivery {
  return (response, bytes) => response.write(bytes.subarray(0, count));
}

export function answerWith(status: number): Delivery {
  return (response) => response.writeHead(status, { "content-length": 0 }).end();
}

/** A loopback server that answers as Hugging Face does: a redirect that states the checksum, then storage. */
export async function startFakeHub(content: Buffer) {
  const hub = {
    url: "",
    content,
    /** Replaces what the hub says about the file. */
    claims: {} as { sizeBytes?: number; sha256?: string; status?: number },
    /** False for a mirror that serves the file itself. */
    redirects: true,
    honoursRanges: true,
    /** One for each coming download; after them, downloads succeed. */
    deliveries: [] as Delivery[],
    requestedOffsets: [] as number[],
    breakConnections: () => server.closeAllConnections(),
  };

  const server: Server = createServer((request, response) => {
    const etag = `"${hub.claims.sha256 ?? hash("sha256", hub.content)}"`;
    const sizeBytes = hub.claims.sizeBytes ?? hub.content.length;
    if (request.url !== "/storage") {
      if (!/^\/publisher\/[^/]+\/resolve\/main\/[^/]+\.gguf$/.test(request.url ?? ""))
        return response.writeHead(404).end();
      if (hub.claims.status) return response.writeHead(hub.claims.status).end();
      if (hub.redirects) {
        return response
          .writeHead(302, { location: "/storage", "x-linked-etag": etag, "x-linked-size": sizeBytes })
          .end();
      }
      if (request.method === "HEAD")
        return response.writeHead(200, { etag, "content-length": sizeBytes }).end();
    }
    const offset = Number(request.headers.range?.match(/^bytes=(\d+)-$/)?.[1] ?? 0);
    hub.requestedOffsets.push(offset);
    const bytes = hub.honoursRanges ? hub.content.subarray(offset) : hub.content;
    response.statusCode = hub.honoursRanges ? 206 : 200;
    response.setHeader("content-length", bytes.length);
    (hub.deliveries.shift() ?? deliverWhole)(response, bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  hub.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return hub;
}
