import type { ModelRequest, Route } from "../models/model-call.ts";
import { gatherAnswer } from "./gather-answer.ts";
import { type BrainDeps, think } from "./think.ts";

/** A short answer held to a schema. Null when it is not JSON all the same. */
export async function askJson(
  deps: BrainDeps,
  route: Route,
  request: ModelRequest,
): Promise<Record<string, unknown> | null> {
  const answer = gatherAnswer();
  await think(deps, route, { ...request, maxTokens: 100, sampler: {} }, answer.hear);
  try {
    return JSON.parse(answer.text);
  } catch {
    return null;
  }
}
