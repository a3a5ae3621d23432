import { readFile } from "node:fs/promises";
import sharp from "sharp";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { AgentSnapshot } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { knownTo } from "../agents.ts";
import { drawPortrait } from "./draw-portrait.ts";
import { seedOf, uploadOf } from "./portrait-source.ts";
import { openPicture } from "./store-portrait.ts";
import { isPng } from "./without-text.ts";

/** One of the WebP thumbnails of an agent's present picture. */
export async function readThumbnail(
  { db, blobs }: RuntimeDeps,
  account: Account,
  id: string,
  sha256: string,
) {
  const agent = await db.agentSnapshot.findFirst({
    where: { id, ...knownTo(account) },
    select: { portrait: true },
  });
  const upload = agent && uploadOf(agent.portrait);
  if (sha256 !== upload?.portrait && sha256 !== upload?.poster) throw new WayfolkError("NOT_FOUND");
  return blobs.get(sha256);
}

/** Any agent's picture at full size, as a PNG with no text chunks. */
export async function portraitPng(
  { blobs }: Pick<RuntimeDeps, "blobs">,
  agent: Pick<AgentSnapshot, "portrait">,
): Promise<Buffer> {
  const upload = uploadOf(agent.portrait);
  if (upload) {
    const original = await blobs.get(upload.original);
    return isPng(original) ? original : openPicture(original).png().toBuffer();
  }
  const seed = seedOf(agent.portrait);
  const drawing = seed
    ? Buffer.from(drawPortrait(seed))
    : await readFile(new URL(`../../../../public${agent.portrait}`, import.meta.url));
  return sharp(drawing, { density: 144 }).png().toBuffer();
}
