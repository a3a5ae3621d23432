import type { IncomingMessage, RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { limits } from "#contracts/limits.ts";
import { appRouter, createContext } from "./app-router.ts";
import { handleAuth } from "./auth/handle-auth.ts";
import { openAiRoutes } from "./openai/openai-routes.ts";
import { portraitRoutes } from "./portrait-routes.ts";
import type { Services } from "./services.ts";
import { transferRoutes } from "./transfer/transfer-routes.ts";
import { failureOf } from "./trpc.ts";

function headersOf({ headers }: IncomingMessage): Headers {
  return new Headers(Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]));
}

/** Serves the API itself, since a Next route would cost it most of its throughput, and hands the rest to `pages`. */
export function createHttpHandler(services: Services, pages: RequestListener): RequestListener {
  const { log, pool } = services.platform;
  const trpcUpTo = (maxBodySize: number) =>
    createHTTPHandler({
      router: appRouter,
      basePath: "/api/trpc/",
      maxBodySize,
      allowBatching: false,
      createContext: ({ req }) => createContext(services, headersOf(req)),
      responseMeta: () => ({ headers: { "cache-control": "no-store, no-transform" } }),
      onError({ error, path }) {
        if (failureOf(error).code === "INTERNAL")
          log.error({ err: error.cause ?? error, path }, "a request failed");
      },
    });
  const trpc = trpcUpTo(limits.requestBytes);
  const trpcWithSoul = trpcUpTo(limits.requestBytes + limits.soulBytes);

  const app = new Hono()
    .get("/api/health", (c) =>
      pool.query("SELECT 1").then(
        () => c.json({ status: "ok" }),
        () => c.json({ status: "the database cannot be reached" }, 503),
      ),
    )
    .on(["GET", "POST"], "/api/auth/*", bodyLimit({ maxSize: 16_384 }), (c) =>
      handleAuth(services, c.req.raw),
    )
    .route("/api/portraits", portraitRoutes(services))
    .route("/api", transferRoutes(services))
    .route("/v1", openAiRoutes(services));
  // Next shares this process, and relies on the standard Request and Response.
  const rest = getRequestListener(app.fetch, { overrideGlobalObjects: false });

  return (request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    response.setHeader("x-frame-options", "DENY");
    // One-time links carry their token in the address.
    response.setHeader("referrer-policy", "same-origin");
    const url = request.url ?? "/";
    if (url.startsWith("/api/trpc/agents.")) trpcWithSoul(request, response);
    else if (url.startsWith("/api/trpc/")) trpc(request, response);
    else if (url.startsWith("/api/") || url.startsWith("/v1/")) void rest(request, response);
    else pages(request, response);
  };
}
