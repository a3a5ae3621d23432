import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { llamaCppProgram, smallestModel } from "./real-files.ts";

/** llama.cpp's own server on the smallest model, for the length of a test. Returns its `/v1` address. */
export async function startLlamaServer(contextTokens: number): Promise<string> {
  const model = await smallestModel();
  const program = await llamaCppProgram("llama-server");
  const port = await freePort();
  const server = execa({
    reject: false,
  })`${program} --model ${model} --ctx-size ${contextTokens} --host 127.0.0.1 --port ${port}`;
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await server;
  });

  const origin = `http://127.0.0.1:${port}`;
  const isHealthy = async () => (await fetch(`${origin}/health`).catch(() => undefined))?.ok;
  const ended = await Promise.race([
    server,
    vi.waitUntil(isHealthy, { timeout: 120_000 }).then(() => undefined),
  ]);
  if (ended) throw new Error(`llama-server ended early: ${ended.stderr}`);
  return `${origin}/v1`;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
