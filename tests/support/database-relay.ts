import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

type State = "up" | "stopped" | "hanging";

/** Stands in front of a database, so that a test can take it away and bring it back. */
export async function relayTo(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let state: State = "up";
  const server = createServer((client) => {
    sockets.add(client.on("error", () => {}));
    if (state === "stopped") client.resetAndDestroy();
    if (state !== "up") return;
    const database = connect(Number(target.port), target.hostname).on("error", () => client.destroy());
    sockets.add(database);
    client.pipe(database).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  function become(next: State) {
    state = next;
    for (const socket of sockets) {
      if (next === "hanging") socket.unpipe();
      else socket.destroy();
    }
  }
  onTestFinished(() => {
    become("stopped");
    server.close();
  });
  const port = String((server.address() as AddressInfo).port);
  return { url: Object.assign(new URL(databaseUrl), { port }).href, become };
}
