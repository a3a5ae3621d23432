import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import * as z from "zod";
import { laneHeader } from "#contracts/local-model.ts";
import { type CompletionRequest, completionRequestSchema, RefusedRequest } from "./completion-request.ts";
import { endWithError, openCompletionStream } from "./completion-stream.ts";
import type { Delta, Engine } from "./engine.ts";
import { createLanes } from "./lanes.ts";

/** Serves `POST /v1/chat/completions` on a free loopback port. */
export async function serveCompletions(
  engine: Engine,
  apiKey: string,
  onActivity: (isBusy: boolean) => void,
) {
  const runInLane = createLanes();
  let openRequests = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse, signal: AbortSignal) {
    const request = await readRequest(incoming);
    const stream = openCompletionStream(response, request);
    const lane = incoming.headers[laneHeader] === "background" ? "background" : "chat";
    const outcome = await runInLane(lane, signal, async (turn) => {
      if (lane === "chat") return engine.complete(request, lane, turn, stream.write);
      // Chat may interrupt this try, and text that was sent cannot be taken back.
      const held: Delta[] = [];
      const outcome = await engine.complete(request, lane, turn, (delta) => held.push(delta));
      for (const delta of held) stream.write(delta);
      return outcome;
    });
    stream.finish(outcome);
  }

  const server = createServer((incoming, response) => {
    if (!isSameSecret(incoming.headers.authorization ?? "", `Bearer ${apiKey}`)) {
      return endWithError(response, new RefusedRequest(401, "invalid_api_key", "The key is not right."));
    }
    const closed = new AbortController();
    if (++openRequests === 1) onActivity(true);
    response.on("close", () => {
      closed.abort();
      if (--openRequests === 0) onActivity(false);
    });
    if (incoming.url === "/v1/loaded") return response.writeHead(204).end();
    answer(incoming, response, closed.signal).catch((error) => {
      if (!closed.signal.aborted) endWithError(response, error);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

async function readRequest(incoming: IncomingMessage): Promise<CompletionRequest> {
  if (incoming.method !== "POST" || incoming.url !== "/v1/chat/completions") {
    throw new RefusedRequest(404, "not_found", "Only POST /v1/chat/completions is served.");
  }
  const parsed = completionRequestSchema.safeParse(await json(incoming).catch(() => undefined));
  if (!parsed.success) throw new RefusedRequest(400, "invalid_request", z.prettifyError(parsed.error));
  return parsed.data;
}

function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
