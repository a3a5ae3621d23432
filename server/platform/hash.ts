import { hash, randomBytes } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(text: string): string {
  return hash("sha256", text);
}

/** Hashes the RFC 8785 form, which survives a trip through `jsonb`. */
export function hashJson(value: unknown): string {
  return sha256(canonicalize(value) ?? "");
}

export function randomToken(): string {
  return randomBytes(32).toString("base64url");
}
