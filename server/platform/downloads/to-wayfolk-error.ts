import { type ErrorCode, WayfolkError } from "#contracts/errors.ts";

/** Types an error from the disk, the network or npm, keeping its cause in its own words. */
export function toWayfolkError(error: unknown, code: ErrorCode): WayfolkError {
  if (error instanceof WayfolkError) return error;
  // fetch says only "fetch failed" and puts the reason in the cause.
  const root = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const detail =
    root instanceof Error ? root.message || ("code" in root ? String(root.code) : "") : String(root);
  return new WayfolkError(/\b(ENOSPC|EDQUOT)\b/.test(detail) ? "DISK_FULL" : code, detail, { cause: error });
}
