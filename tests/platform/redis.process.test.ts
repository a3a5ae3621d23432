import { createInterface } from "node:readline";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { probePort, processQueue } from "#platform";
import { startInstance } from "../support/instance.ts";
import { patiently, testUpkeep } from "./upkeep-promises.ts";

/** A Redis that keeps nothing on disk. */
async function startRedis() {
  const port = await probePort("127.0.0.1", 0);
  async function launch() {
    const server = execa({ reject: false })`redis-server --bind 127.0.0.1 --port ${port} --save ${""}`;
    const kill = async () => {
      server.kill("SIGKILL");
      await server;
    };
    for await (const line of createInterface(server.stdout))
      if (line.includes("Ready to accept")) return kill;
    throw new Error((await server).message);
  }
  let kill = await launch();
  onTestFinished(() => kill());
  return {
    env: { REDIS_URL: `redis://127.0.0.1:${port}` },
    async restart() {
      await kill();
      kill = await launch();
    },
  };
}

testUpkeep(async () => (await startRedis()).env);

test("a schedule comes back after Redis has lost everything", async () => {
  const redis = await startRedis();
  const instance = await startInstance({ env: redis.env });
  onTestFinished(instance.close);
  const handle = vi.fn(async () => {});
  const queue = await processQueue(instance.wayfolk.platform, "upkeep", 1, handle);
  onTestFinished(queue.close);
  await queue.repeat("hourly", 3_600_000, { task: "prune" });
  await vi.waitFor(() => expect(handle).toHaveBeenCalledOnce(), patiently);

  await redis.restart();

  await vi.waitFor(() => {
    instance.clock.advance(15_000);
    expect(handle.mock.calls.length).toBeGreaterThan(1);
  }, patiently);
});
