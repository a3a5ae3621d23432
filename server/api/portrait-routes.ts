import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { statusOf, toFailure, WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import { idSchema } from "#contracts/text.ts";
import { drawPortrait } from "#runtime";
import { identify } from "./auth/identify.ts";
import type { Services } from "./services.ts";

/** An address always gives the same picture, and one opened in a tab of its own can run nothing. */
const headersFor = (mediaType: string) => ({
  "content-type": mediaType,
  "cache-control": "private, max-age=31536000, immutable",
  "content-security-policy": "default-src 'none'; sandbox",
  "cross-origin-resource-policy": "same-origin",
});

export function portraitRoutes(services: Services) {
  const { agents } = services.runtime;
  const app = new Hono();

  async function askedOf(request: Request, agentId: string) {
    const caller = await identify(services, request.headers);
    if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
    const id = idSchema.safeParse(agentId).data;
    if (!id) throw new WayfolkError("NOT_FOUND");
    return { ...caller, id };
  }

  // Any seed gives a drawing, so this tells nobody anything about an agent.
  app.get("/drawn/:seed", (c) => c.body(drawPortrait(c.req.param("seed")), 200, headersFor("image/svg+xml")));

  app.get("/:agentId/:sha256", async (c) => {
    const { account, id } = await askedOf(c.req.raw, c.req.param("agentId"));
    const bytes = await agents.readThumbnail(account, id, c.req.param("sha256"));
    return c.body(new Uint8Array(bytes), 200, headersFor("image/webp"));
  });

  app.put("/:agentId", async (c) => {
    const { account, id, via } = await askedOf(c.req.raw, c.req.param("agentId"));
    if (via !== "session") throw new WayfolkError("FORBIDDEN");
    const withinLimit = bodyLimit({
      maxSize: limits.portraitBytes,
      onError() {
        throw new WayfolkError(
          "TOO_LARGE",
          because("portraitTooLarge", { size: limits.portraitBytes / 2 ** 20 }),
        );
      },
    });
    await withinLimit(c, async () =>
      agents.setPortrait(account, id, new Uint8Array(await c.req.arrayBuffer())),
    );
    return c.body(null, 204);
  });

  app.onError((error, c) => {
    const failure = toFailure(error);
    if (failure.code === "INTERNAL") services.platform.log.error({ err: error }, "a portrait request failed");
    return c.json({ failure }, statusOf(failure.code) as 500);
  });

  return app;
}
