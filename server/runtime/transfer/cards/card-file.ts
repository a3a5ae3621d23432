import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";

/** What a PNG, a CHARX or a plain file holds. */
export interface CardFile {
  document: Uint8Array;
  /** The files that came with it, by path. */
  files: Map<string, Uint8Array>;
  /** The picture that the file itself is. */
  picture?: Uint8Array;
}

export function unpacksTooFar(): WayfolkError {
  return new WayfolkError("TOO_LARGE", because("unpacksTooLarge", { size: limits.unpackedBytes / 2 ** 20 }));
}

export function holdsTooManyFiles(): WayfolkError {
  return new WayfolkError("TOO_LARGE", because("tooManyFiles", { most: limits.cardFiles }));
}

/** Nothing is unpacked by path here, but whoever opens an export may do so. */
export function refuseEscapingPath(path: string): void {
  if (/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path)) {
    throw new WayfolkError("BAD_CARD_FILE", because("pathLeaves", { path: JSON.stringify(path) }));
  }
}
