import { WayfolkError } from "#contracts/errors.ts";
import { type ProviderId, providers } from "#contracts/providers.ts";
import { because } from "#contracts/reasons.ts";

/** Accepts an address as people paste it: with no scheme, no `/v1`, a final slash, or the whole endpoint. */
export function normalizeBaseUrl(provider: ProviderId, typed: string): string {
  if (provider === "builtin") return "";
  const given = typed || providers[provider].baseUrl;
  // A name with no port is taken for a public service, whose key must not travel in the clear.
  const scheme = /^(localhost|[\d.]+|\[.*\]|[^/]*:\d+)(\/|$)/.test(given) ? "http" : "https";
  const url = URL.parse(given.includes("://") ? given : `${scheme}://${given}`);
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password || url.search) {
    throw new WayfolkError("BAD_INPUT", because("badAddress"));
  }
  const path = url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
  return url.origin + (path || (provider === "google" ? "/v1beta" : "/v1"));
}
