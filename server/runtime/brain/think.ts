import { callModel } from "../models/call-model.ts";
import type { ModelDeps, ModelFinish, ModelRequest, Route } from "../models/model-call.ts";
import { type ApmlEvent, ApmlParser, type RootReader } from "./apml/apml-parser.ts";

export interface Thought extends ModelRequest {
  /** By default the root that is expected is a chat's sidecar. */
  readRoot?: RootReader;
}

/** Calls the model and hands on typed events. Its raw output goes no further than here. */
export async function think(
  deps: ModelDeps,
  route: Route,
  { readRoot, ...request }: Thought,
  hear: (event: ApmlEvent) => void,
): Promise<ModelFinish> {
  const parser = new ApmlParser(readRoot);
  try {
    return await callModel(deps, route, request, (channel, text) => {
      if (channel === "reasoning") hear({ type: "reasoning", text });
      else parser.push(text).forEach(hear);
    });
  } finally {
    parser.end().forEach(hear);
  }
}
