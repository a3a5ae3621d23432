import * as z from "zod/mini";
import { attentions, emotions, postures, presentationSchema } from "#contracts/presentation.ts";
import type { ModelDeps, Prompt, Route } from "../models/model-call.ts";
import { readStatus, type SidecarEvent } from "./apml/sidecar.ts";
import { think } from "./think.ts";

const { $schema: _, ...jsonSchema } = z.toJSONSchema(presentationSchema);
const question =
  "[Out of character: describe how you are in that last reply, as JSON with three fields. " +
  `emotion: ${emotions.join(", ")}. posture: ${postures.join(", ")}. attention: ${attentions.join(", ")}.]`;

/** The sidecar by a second call, for a model too small to add it. The call extends the reply's own cached prompt. */
export async function askStatus(
  deps: ModelDeps,
  route: Route,
  { system, turns }: Prompt,
  reply: string,
  signal: AbortSignal,
): Promise<SidecarEvent> {
  const prompt: Prompt = {
    system,
    turns: [...turns, { speaker: "agent", text: reply }, { speaker: "user", text: question }],
  };
  let answer = "";
  await think(deps, route, { prompt, signal, jsonSchema, maxTokens: 80, sampler: {} }, (event) => {
    if (event.type === "text") answer += event.text;
    if (event.type === "text-was-reasoning") answer = "";
  });
  try {
    return readStatus(JSON.parse(answer));
  } catch {
    return { type: "rejected", reason: "not JSON" };
  }
}
