import type { RouteSettings } from "#contracts/route.ts";

export function routeSettings(baseUrl: string, changes: Partial<RouteSettings> = {}): RouteSettings {
  return {
    name: "Scripted",
    provider: "custom",
    baseUrl,
    model: "scripted",
    shared: false,
    contextTokens: 8192,
    replyTokens: 512,
    sampler: {},
    sidecarMode: "inline",
    firstChunkSeconds: 60,
    silenceSeconds: 30,
    ...changes,
  };
}
