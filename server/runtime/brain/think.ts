import { callModel } from "../models/call-model.ts";
import type { ModelDeps, ModelFinish, ModelRequest, Route } from "../models/model-call.ts";
import { type ApmlEvent, ApmlParser } from "./apml/apml-parser.ts";

/** Calls the model and hands on typed events. Its raw output goes no further than here. */
export async function think(
  deps: ModelDeps,
  route: Route,
  request: ModelRequest,
  hear: (event: ApmlEvent) => void,
): Promise<ModelFinish> {
  const parser = new ApmlParser();
  try {
    return await callModel(deps, route, request, (channel, text) => {
      if (channel === "reasoning") hear({ type: "reasoning", text });
      else parser.push(text).forEach(hear);
    });
  } finally {
    parser.end().forEach(hear);
  }
}
