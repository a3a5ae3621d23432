import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { limits } from "#contracts/limits.ts";
import { fileTooLarge } from "#contracts/transfer.ts";

/** Lends out a request's body as a file on disk. */
export async function receiveFile<Result>(
  request: Request,
  use: (file: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), "wayfolk-upload-"));
  try {
    const file = path.join(folder, "upload");
    await pipeline(withinLimits(request), createWriteStream(file));
    return await use(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function* withinLimits({ headers, body }: Request): AsyncGenerator<Uint8Array> {
  const declared = Number(headers.get("content-length"));
  let limit: number = limits.chatFileBytes;
  let received = 0;
  if (declared > limit) throw fileTooLarge();
  // Cancelling the body would close the connection before the refusal is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    const mayBeChat = received > 0 || /^\s*(\{|\uFFFD?$)/.test(new TextDecoder().decode(chunk));
    if (!mayBeChat) limit = limits.cardFileBytes;
    received += chunk.length;
    if (Math.max(declared, received) > limit) throw fileTooLarge();
    yield chunk;
  }
}
