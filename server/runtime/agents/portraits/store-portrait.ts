import { fileTypeFromBuffer } from "file-type";
import sharp from "sharp";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { uploadedPortrait } from "./portrait-source.ts";
import { isPng, withoutText } from "./without-text.ts";

// Never SVG, which is a program and can name other files.
const pictureTypes = ["jpg", "webp", "gif", "avif"];

/** Browsers forgive a picture its warnings, and so cards with such pictures go around. */
export const openPicture = (bytes: Uint8Array) =>
  sharp(bytes, { limitInputPixels: limits.portraitPixels, failOn: "error", autoOrient: true });

/** Checks a picture, stores it with its thumbnails, and returns what an agent's `portrait` should then be. */
export async function storePortrait({ blobs }: RuntimeDeps, bytes: Uint8Array): Promise<string> {
  if (!isPng(bytes) && !pictureTypes.includes((await fileTypeFromBuffer(bytes))?.ext ?? "")) {
    throw new WayfolkError("BAD_INPUT", because("notAPicture"));
  }
  const picture = isPng(bytes) ? withoutText(bytes) : bytes;
  // From the top, which is where a standing figure's face is.
  const thumbnail = (width: number, height: number) =>
    openPicture(picture).resize(width, height, { position: "top" }).webp({ effort: 2 }).toBuffer();
  const thumbnails = await Promise.all([thumbnail(256, 256), thumbnail(360, 480)]).catch((cause: Error) => {
    const reason = cause.message.includes("pixel limit")
      ? because("tooManyPixels", { millions: limits.portraitPixels / 1e6 })
      : because("pictureDamaged");
    throw new WayfolkError("BAD_INPUT", reason, { cause });
  });
  const [original, portrait, poster] = await Promise.all([
    blobs.put(picture),
    blobs.put(thumbnails[0]),
    blobs.put(thumbnails[1]),
  ]);
  return uploadedPortrait({ original, portrait, poster });
}
