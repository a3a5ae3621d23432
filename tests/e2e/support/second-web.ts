import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { probePort } from "#platform";
import { inCheckout } from "../../../bin/bootstrap/paths.mjs";
import { nodeCommand } from "../../../bin/bootstrap/run.mjs";
import type { RunningProduct } from "../../support/running-product.ts";

/** Another web process on a running product's database. */
export async function startSecondWeb(product: RunningProduct, databaseUrl: string) {
  const port = await probePort("127.0.0.1", 0);
  const url = `http://127.0.0.1:${port}`;
  const [node, ...args] = nodeCommand(inCheckout("server/web.ts"));
  const env = { ...product.env, NODE_ENV: "production", PORT: String(port), DATABASE_URL: databaseUrl };
  const child = spawn(node, args, { env, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const exited = once(child, "exit");
  const health = () => fetch(`${url}/api/health`).then(({ status }) => status, String);
  await expect.poll(health, { timeout: 60_000 }).toBe(200);
  return {
    url,
    stop() {
      child.kill();
      return exited;
    },
  };
}
