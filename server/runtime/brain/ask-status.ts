import * as z from "zod/mini";
import { attentions, emotions, postures, presentationSchema } from "#contracts/presentation.ts";
import type { Prompt, Route } from "../models/model-call.ts";
import { readStatus, type SidecarEvent } from "./apml/sidecar.ts";
import { askJson } from "./ask-json.ts";
import type { BrainDeps } from "./think.ts";

const { $schema: _, ...statusSchema } = z.toJSONSchema(presentationSchema);
const statusQuestion =
  "[Out of character: describe how you are in that last reply, as JSON with three fields. " +
  `emotion: ${emotions.join(", ")}. posture: ${postures.join(", ")}. attention: ${attentions.join(", ")}.]`;

/** The sidecar's status by a second call, for a model too small to add it. It extends the reply's own cached prompt. */
export async function askStatus(
  deps: BrainDeps,
  route: Route,
  { system, turns }: Prompt,
  reply: string,
  signal: AbortSignal,
): Promise<SidecarEvent> {
  const prompt: Prompt = {
    system,
    turns: [...turns, { speaker: "agent", text: reply }, { speaker: "user", text: statusQuestion }],
  };
  const answer = await askJson(deps, route, { prompt, signal, jsonSchema: statusSchema });
  return answer ? readStatus(answer) : { type: "rejected", reason: "not JSON" };
}
