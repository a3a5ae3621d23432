import type { Account } from "#contracts/account.ts";
import type { KeySource, RouteSettings } from "#contracts/route.ts";
import type { Platform } from "#platform";
import { normalizeBaseUrl } from "./base-url.ts";
import type { Endpoint } from "./model-call.ts";
import { keyOf } from "./resolve-route.ts";
import { requireOwnRoute, sameServer } from "./routes.ts";

/** The server named in a form that has not been saved yet. */
export async function draftEndpoint(
  platform: Platform,
  account: Account,
  draft: Pick<RouteSettings, "provider" | "baseUrl">,
  { apiKey, routeId }: KeySource,
): Promise<Endpoint> {
  const baseUrl = normalizeBaseUrl(draft.provider, draft.baseUrl);
  const stored = apiKey === undefined && routeId && (await requireOwnRoute(platform.db, account, routeId));
  return {
    provider: draft.provider,
    baseUrl,
    apiKey: stored && sameServer(stored.baseUrl, baseUrl) ? keyOf(platform, stored) : apiKey,
    trusted: account.role === "admin",
  };
}
