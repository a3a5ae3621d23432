import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import next from "next";
import { callerFor, createHttpHandler } from "#api";
import { compose } from "#compose";
import { loadInstanceConfig, serveUntilStopped } from "#platform";

const config = loadInstanceConfig(process.env);
const wayfolk = await compose(config);
globalThis.wayfolkCallerFor = (headers) => callerFor(wayfolk, headers);

const server = createServer({ keepAliveTimeout: 65_000 });
const pages = next({
  dev: process.env.NODE_ENV === "development",
  dir: path.join(import.meta.dirname, ".."),
  hostname: config.host,
  port: config.port,
  httpServer: server,
});
await Promise.all([pages.prepare(), wayfolk.runtime.chat.recoverWorkflows()]);
server.on("request", createHttpHandler(wayfolk, pages.getRequestHandler()));
await once(server.listen(config.port, config.host), "listening");

serveUntilStopped(wayfolk.platform.log, async () => {
  server.close();
  await wayfolk.close();
});
