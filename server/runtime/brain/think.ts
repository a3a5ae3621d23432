import { callModel } from "../models/call-model.ts";
import type { ModelDeps, ModelFinish, ModelRequest, Route } from "../models/model-call.ts";
import { type MeterDeps, meter } from "../spending/meter.ts";
import { type ApmlEvent, ApmlParser, type RootReader } from "./apml/apml-parser.ts";

export type BrainDeps = ModelDeps & MeterDeps;

export interface Thought extends ModelRequest {
  /** Set by a caller that has reserved the tokens, and settles them itself. */
  prepaid?: boolean;
  /** By default the root that is expected is a chat's sidecar. */
  readRoot?: RootReader;
}

/** Calls the model at its payer's cost, and hands on typed events. Its raw output goes no further than here. */
export async function think(
  deps: BrainDeps,
  route: Route,
  { readRoot, ...request }: Thought,
  hear: (event: ApmlEvent) => void,
): Promise<ModelFinish> {
  const parser = new ApmlParser(readRoot);
  const call = (noteOutput?: (text: string) => void) =>
    callModel(deps, route, request, (channel, text) => {
      noteOutput?.(text);
      if (channel === "reasoning") hear({ type: "reasoning", text });
      else parser.push(text).forEach(hear);
    });
  try {
    return await (request.prepaid ? call() : meter(deps, route, request, call));
  } finally {
    parser.end().forEach(hear);
  }
}
