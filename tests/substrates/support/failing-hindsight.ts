import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const hindsightKey = "a key for the test";

/** Passes for an empty Hindsight until it is told how to fail. It ranks nothing: that is tested on the real one. */
export async function startFailingHindsight() {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await Array.fromAsync(request)).toString();
    const answer = (status: number, json: object) => response.writeHead(status).end(JSON.stringify(json));
    if (hindsight.fault === "silence") return;
    if (hindsight.fault === "hangUp") return request.socket.destroy();
    if (hindsight.fault === "error") return answer(500, { detail: body });
    if (hindsight.fault === "webPage") return response.end("<h1>It works</h1>");
    if (request.url === "/version") return answer(200, { api_version: "1.1.0" });
    if (request.headers.authorization !== `Bearer ${hindsightKey}`) return answer(401, {});
    answer(200, { banks: [] });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hindsight = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fault: undefined as "silence" | "hangUp" | "error" | "webPage" | undefined,
    close: () => server.close().closeAllConnections(),
  };
  return hindsight;
}
