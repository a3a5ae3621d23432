import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";

/** What a PNG, a CHARX or a plain file holds. */
export interface CardFile {
  document: Uint8Array;
  /** The files that came with it, by path. */
  files: Map<string, Uint8Array>;
  /** The picture that the file itself is. */
  picture?: Uint8Array;
}

export function unpacksTooFar(): WayfolkError {
  return new WayfolkError("TOO_LARGE", `It unpacks to more than ${limits.unpackedBytes / 2 ** 20} MB.`);
}

export function holdsTooManyFiles(): WayfolkError {
  return new WayfolkError("TOO_LARGE", `It holds more than ${limits.cardFiles} files.`);
}

/** Nothing is unpacked by path here, but whoever opens an export may do so. */
export function refuseEscapingPath(path: string): void {
  if (/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path)) {
    throw new WayfolkError("BAD_CARD_FILE", `The path ${JSON.stringify(path)} leaves its folder.`);
  }
}
