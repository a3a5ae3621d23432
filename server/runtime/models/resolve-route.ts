import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { replyTokensFor, routeDefaults } from "#contracts/providers.ts";
import { because } from "#contracts/reasons.ts";
import { environmentRouteId, type RouteSettings, routeSettingsSchema } from "#contracts/route.ts";
import type { ModelRoute, Platform, Prisma, Transaction } from "#platform";
import { normalizeBaseUrl } from "./base-url.ts";
import type { Route } from "./model-call.ts";

export type RouteDeps = Pick<Platform, "config" | "secrets"> & { db: Transaction };

/** A route stays shared only while the admin who made it is one. */
export const sharedRoutes = { shared: true, owner: { role: "admin" } } satisfies Prisma.ModelRouteWhereInput;

export function usableRoutes({ db }: RouteDeps, account: Account) {
  return db.modelRoute.findMany({
    where: { OR: [{ ownerId: account.id }, sharedRoutes] },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
}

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
