import { Readable } from "node:stream";
import { Hono } from "hono";
import * as z from "zod";
import { describeFailure, statusOf, toFailure, WayfolkError } from "#contracts/errors.ts";
import { fileNameOf } from "#contracts/import-plan.ts";
import { idSchema, storable, textSchema } from "#contracts/text.ts";
import { exportFormats } from "#contracts/transfer.ts";
import type { ExportedFile } from "#runtime";
import { identify, mayChat } from "../auth/identify.ts";
import { describeIssues } from "../describe-issues.ts";
import type { Services } from "../services.ts";
import { receiveFile } from "./receive-file.ts";

const importQuerySchema = z.object({
  name: textSchema.max(1024).overwrite(fileNameOf).default(""),
  agent: textSchema.max(64).optional(),
});
const exportQuerySchema = z.object({ format: z.enum(exportFormats).optional() });

/** Files in and out, which tRPC's JSON cannot carry. */
export function transferRoutes(services: Services) {
  const { platform, runtime } = services;

  async function requireCaller({ headers }: Request) {
    const caller = await identify(services, headers);
    if (!caller) throw new WayfolkError("NOT_SIGNED_IN");
    if (!mayChat(caller)) throw new WayfolkError("FORBIDDEN");
    return caller;
  }

  return new Hono()
    .post("/import", async (c) => {
      const { account, via } = await requireCaller(c.req.raw);
      const { name, agent } = importQuerySchema.parse(c.req.query());
      if (c.req.header("content-type")?.startsWith("multipart/")) {
        throw new WayfolkError("BAD_INPUT", "Send the file itself as the body, not a form.");
      }
      const request = { name, agentHandle: agent, privately: via === "token", signal: c.req.raw.signal };
      const items = await receiveFile(c.req.raw, (path) =>
        runtime.transfer.importFile(account, { ...request, path }),
      );
      return c.json({ items });
    })
    .get("/export/:item", async (c) => {
      const { account } = await requireCaller(c.req.raw);
      const { format } = exportQuerySchema.parse(c.req.query());
      return download(await runtime.transfer.exportItem(account, storable(c.req.param("item")), format));
    })
    .get("/export/:agent/memories", async (c) => {
      const { account, via } = await requireCaller(c.req.raw);
      if (via !== "session") throw new WayfolkError("FORBIDDEN");
      return download(await runtime.memory.export(account, idSchema.parse(c.req.param("agent"))));
    })
    .onError((error, c) => {
      const failure = toFailure(
        error instanceof z.ZodError ? new WayfolkError("BAD_INPUT", describeIssues(error)) : error,
      );
      if (failure.code === "INTERNAL" && !c.req.raw.signal.aborted)
        platform.log.error({ err: error }, "a transfer failed");
      return c.json(
        { error: { ...failure, message: describeFailure(failure) } },
        statusOf(failure.code) as 500,
      );
    });
}

function download({ content, mediaType, fileName }: ExportedFile): Response {
  return new Response(Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream, {
    headers: {
      "content-type": mediaType,
      "content-disposition": attachmentNamed(fileName),
      "cache-control": "no-store",
    },
  });
}

/** RFC 6266: the name in UTF-8, after one in ASCII for clients that know no other. */
function attachmentNamed(fileName: string): string {
  const safe = fileName
    .replace(/[\p{Cc}\p{Bidi_Control}"*/:<>?\\|]|^\./gu, "_")
    .replace(/^(.{80}).*(\.\w+)$/su, "$1$2")
    .toWellFormed();
  const encoded = encodeURIComponent(safe).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${safe.replace(/[^ -~]|[%;]/gu, "_")}"; filename*=UTF-8''${encoded}`;
}
