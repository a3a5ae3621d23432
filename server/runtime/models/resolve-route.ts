import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { replyTokensFor, routeDefaults } from "#contracts/providers.ts";
import { because } from "#contracts/reasons.ts";
import { environmentRouteId, type RouteSettings, routeSettingsSchema } from "#contracts/route.ts";
import { gathered, type ModelRoute, type Platform, Prisma, type Transaction } from "#platform";
import { normalizeBaseUrl } from "./base-url.ts";
import type { Route } from "./model-call.ts";

export type RouteDeps = Pick<Platform, "config" | "secrets"> & { db: Transaction };

const findUsable = gathered<{ userId: string }, ModelRoute>(
  '"userId" uuid',
  Prisma.sql`
    SELECT n, r.* FROM given JOIN model_routes r
      ON r."ownerId" = given."userId" OR r.shared AND (SELECT role = 'admin' FROM users WHERE id = r."ownerId")
    ORDER BY r."createdAt", r.id`,
);

/** An account's own routes and the shared ones. A route stays shared only while the admin who made it is one. */
export const usableRoutes = ({ db }: RouteDeps, account: Account) => findUsable(db, { userId: account.id });

export function environmentRoute({ config: { model } }: RouteDeps): Omit<Route, "payer"> | undefined {
  if (!model) return undefined;
  const baseUrl = normalizeBaseUrl("custom", model.baseUrl);
  const defaults = routeDefaults("custom", baseUrl);
  const contextTokens = model.contextTokens ?? defaults.contextTokens;
  return {
    ...defaults,
    id: environmentRouteId,
    name: model.name,
    provider: "custom",
    baseUrl,
    model: model.name,
    apiKey: model.apiKey,
    trusted: true,
    shared: true,
    contextTokens,
    replyTokens: replyTokensFor(contextTokens),
    sampler: {},
    sidecarMode: "inline",
  };
}

/**
 * The route that an account chats on: the one it chose, or with no choice the instance's default. A chosen route
 * that is gone is not replaced, because its user never agreed to send their words elsewhere.
 */
export function chosenRouteId(
  platform: RouteDeps,
  account: Account,
  usable: ModelRoute[],
): string | undefined {
  const ids = [environmentRoute(platform)?.id, ...usable.map((route) => route.id)].filter(Boolean);
  return account.routeId ? ids.find((id) => id === account.routeId) : ids[0];
}

/** `routeId` is a choice that outranks the account's. */
export async function resolveRoute(
  platform: RouteDeps,
  account: Account,
  routeId?: string | null,
): Promise<Route> {
  return pickRoute(platform, account, await usableRoutes(platform, account), routeId);
}

export function pickRoute(
  platform: RouteDeps,
  account: Account,
  usable: ModelRoute[],
  routeId?: string | null,
  agentId: string | null = null,
): Route {
  const payer = { account, agentId };
  const id = chosenRouteId(platform, { ...account, routeId: routeId ?? account.routeId }, usable);
  const row = usable.find((route) => route.id === id);
  if (row) {
    const trusted = row.ownerId !== account.id || account.role === "admin";
    if (row.provider === "builtin" && !trusted) throw new WayfolkError("ADDRESS_NOT_ALLOWED");
    return { ...settingsOf(row), id: row.id, apiKey: keyOf(platform, row), trusted, payer };
  }
  const fromEnvironment = id && environmentRoute(platform);
  if (!fromEnvironment) throw new WayfolkError("NO_MODEL");
  return { ...fromEnvironment, payer };
}

export function settingsOf(row: ModelRoute): RouteSettings {
  return routeSettingsSchema.parse(row);
}

export function keyOf({ secrets }: RouteDeps, { sealedKey }: ModelRoute): string | undefined {
  try {
    return sealedKey ? secrets.unseal(sealedKey) : undefined;
  } catch {
    throw new WayfolkError("MODEL_KEY_REJECTED", because("otherSecret"));
  }
}
