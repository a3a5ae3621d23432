import type { ModelRequest, Route } from "../models/model-call.ts";
import type { BrainDeps } from "./think.ts";
import { think } from "./think.ts";

/** A short answer held to a schema. Null when it is not JSON all the same. */
export async function askJson(
  deps: BrainDeps,
  route: Route,
  request: ModelRequest,
): Promise<Record<string, unknown> | null> {
  let answer = "";
  await think(deps, route, { ...request, maxTokens: 100, sampler: {} }, (event) => {
    if (event.type === "text") answer += event.text;
    if (event.type === "text-was-reasoning") answer = "";
  });
  try {
    return JSON.parse(answer);
  } catch {
    return null;
  }
}
