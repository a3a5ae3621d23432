import { hash } from "node:crypto";
import { isObject } from "./json-object.ts";

/** The same for equal JSON in any key order. Unlike RFC 8785, it takes the half surrogates that cards hold. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return hash("sha256", JSON.stringify(value, sorted));
}
