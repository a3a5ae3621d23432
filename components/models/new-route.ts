import { type ProviderId, providers, routeDefaults } from "#contracts/providers.ts";
import type { RouteSettings } from "#contracts/route.ts";

export function newRoute(provider: ProviderId, byAdmin: boolean, contextTokens?: number): RouteSettings {
  const { baseUrl, kind } = providers[provider];
  return {
    ...routeDefaults(provider, baseUrl, contextTokens),
    name: "",
    provider,
    baseUrl,
    model: "",
    // Members can spend a shared key, so a route that may be paid for is shared only on purpose.
    shared: byAdmin && kind !== "hosted" && provider !== "custom",
    sampler: {},
    prices: kind === "hosted" || provider === "custom" ? {} : { input: 0, output: 0 },
    sidecarMode: "inline",
  };
}

/** A route that was given no name takes its model's, less any folders. */
export function named(settings: RouteSettings): RouteSettings {
  const fromModel = settings.model.trim().split(/[\\/]/).findLast(Boolean) ?? settings.model;
  return { ...settings, name: settings.name.trim() || fromModel.slice(0, 64) };
}
