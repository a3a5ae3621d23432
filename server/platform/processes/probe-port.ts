import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Listens for a moment and returns the port it got, or throws why it cannot. Port 0 asks for any free one. */
export async function probePort(host: string, port: number): Promise<number> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(port, host), "listening");
  const address = server.address() as AddressInfo;
  await once(server.close(), "close");
  return address.port;
}
