import type { Config } from "#platform";

const firstOf = (header: string | null) => header?.split(",")[0]?.trim();

/**
 * The origin in the visitor's address bar. One instance is often reached under several: on localhost, on the
 * LAN, and through a proxy that may or may not pass on what it was asked for.
 */
export function requestOrigin({ publicUrl }: Config, headers: Headers): string {
  const host = firstOf(headers.get("x-forwarded-host")) ?? headers.get("host");
  // A GET from the page's own origin names it only in the referrer.
  const from = headers.get("origin") ?? URL.parse(headers.get("referer") ?? "")?.origin;
  if (publicUrl && (from === publicUrl || (!from && host === new URL(publicUrl).host))) return publicUrl;
  const scheme = firstOf(headers.get("x-forwarded-proto")) === "https" ? "https" : "http";
  const claimed = URL.parse(from ?? "");
  const own = URL.parse(`${scheme}://${host}`);
  // The browser's own word settles what a proxy leaves out: the scheme, or with nginx's `$host` the port.
  const portless = own?.port === "" && claimed?.hostname === own.hostname && headers.has("x-forwarded-proto");
  const sameOrigin = headers.get("sec-fetch-site") === "same-origin";
  if (claimed && (claimed.host === own?.host || portless || sameOrigin)) return claimed.origin;
  return own?.origin ?? "http://localhost";
}

/** SameSite cookies still travel with requests from another port of the same host, so the origin is checked too. */
export function isCrossOrigin(config: Config, headers: Headers): boolean {
  const origin = headers.get("origin");
  if (origin === null) return false;
  // Where the browser says so itself, it is believed over a proxy that hides the port or the scheme.
  const site = headers.get("sec-fetch-site");
  return site === "same-site" || site === "cross-site" || origin !== requestOrigin(config, headers);
}
