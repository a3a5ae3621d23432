import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { stream } from "hono/streaming";
import type { Account } from "#contracts/account.ts";
import { statusOf, toFailure, WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { identifyBearer, mayChat } from "../auth/identify.ts";
import type { Services } from "../services.ts";
import { readCompletionRequest } from "./completion-request.ts";
import { completionEvents, errorBody, wholeCompletion } from "./completion-response.ts";

const seconds = (time: Date) => Math.floor(time.getTime() / 1000);

/** OpenAI's protocol, with agents in the place of models. */
export function openAiRoutes(services: Services) {
  const { platform, runtime } = services;
  const app = new Hono<{ Variables: { account: Account } }>();

  // Any origin may call, because only a bearer token counts here and never a cookie.
  app.use(cors());
  app.use(async (c, next) => {
    const caller = await identifyBearer(services, c.req.raw.headers);
    if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
    if (!mayChat(caller)) throw new WayfolkError("FORBIDDEN");
    c.set("account", caller.account);
    await next();
  });

  async function listModels(account: Account) {
    const agents = await runtime.agents.list(account, { locale: "en" });
    return agents.map(({ handle, name, createdAt }) => ({
      id: handle,
      object: "model",
      created: seconds(new Date(createdAt)),
      owned_by: "wayfolk",
      name,
    }));
  }

  app.get("/models", async (c) => c.json({ object: "list", data: await listModels(c.var.account) }));

  app.get("/models/:id", async (c) => {
    const model = (await listModels(c.var.account)).find(({ id }) => id === c.req.param("id"));
    if (!model) throw new WayfolkError("NOT_FOUND");
    return c.json(model);
  });

  const withinLimit = bodyLimit({
    maxSize: limits.completionRequestBytes,
    onError() {
      throw new WayfolkError("TOO_LARGE", `The limit is ${limits.completionRequestBytes / 2 ** 20} MiB.`);
    },
  });

  app.post("/chat/completions", withinLimit, async (c) => {
    const json: unknown = await c.req.json().catch(() => {
      throw new WayfolkError("BAD_INPUT", "The body is not JSON.");
    });
    const request = readCompletionRequest(json);
    const { workflowId, frames } = await runtime.chat.completeHistory(
      c.var.account,
      request.turn,
      c.req.raw.signal,
    );
    const head = {
      id: `chatcmpl-${workflowId}`,
      created: seconds(platform.clock.now()),
      model: request.turn.agentHandle,
    };
    if (!request.stream) return c.json(await wholeCompletion(head, frames));

    const events = completionEvents(head, frames, request.includeUsage);
    const first = await events.next();
    c.header("content-type", "text/event-stream; charset=utf-8");
    c.header("cache-control", "no-cache, no-transform");
    c.header("x-accel-buffering", "no");
    return stream(c, async (response) => {
      if (!first.done) await response.write(first.value);
      for await (const event of events) await response.write(event);
    });
  });

  app.all("*", () => {
    throw new WayfolkError("NOT_FOUND", "This server has /v1/models and /v1/chat/completions.");
  });

  app.onError((error, c) => {
    const failure = toFailure(error);
    if (failure.code === "INTERNAL") platform.log.error({ err: error }, "a /v1 request failed");
    // The workflow has made its own retries, and OpenAI's clients would repeat them all.
    c.header("x-should-retry", "false");
    return c.json(errorBody(failure), statusOf(failure.code) as 500);
  });

  return app;
}
