import * as z from "zod/mini";
import { isGrounded } from "#cognition";
import { attentions, emotions, postures, presentationSchema } from "#contracts/presentation.ts";
import type { ModelDeps, ModelRequest, Prompt, Route } from "../models/model-call.ts";
import { disarmApml, readProposal, readStatus, type SidecarEvent } from "./apml/sidecar.ts";
import { think } from "./think.ts";

const { $schema: _, ...statusSchema } = z.toJSONSchema(presentationSchema);
const statusQuestion =
  "[Out of character: describe how you are in that last reply, as JSON with three fields. " +
  `emotion: ${emotions.join(", ")}. posture: ${postures.join(", ")}. attention: ${attentions.join(", ")}.]`;

const factSchema = {
  type: "object",
  properties: { fact: { type: "string", maxLength: 200 } },
  required: ["fact"],
  additionalProperties: false,
};

/** The message that a reply answered, and who said it to whom. */
export interface Heard {
  text: string;
  names: { user: string; agent: string };
}

/** The sidecar's status by a second call, for a model too small to add it. It extends the reply's own cached prompt. */
export async function askStatus(
  deps: ModelDeps,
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

/** A small model finds a fact best in one message, shown alone. What that message does not bear out is dropped. */
export async function askFact(
  deps: ModelDeps,
  route: Route,
  heard: Heard,
  signal: AbortSignal,
): Promise<SidecarEvent[]> {
  const { text, names } = heard;
  const shown = (message: string, fact: string) =>
    [
      { speaker: "user", text: `${names.user}: ${message}` },
      { speaker: "agent", text: JSON.stringify({ fact }) },
    ] as const;
  const prompt: Prompt = {
    system: `Write down the lasting fact that a message tells about ${names.user}, as JSON, in the message's language. If it tells none, the fact is "".`,
    turns: [
      ...shown(
        "Long day. My sister Odile just moved in with me.",
        `${names.user}'s sister Odile lives with ${names.user}.`,
      ),
      ...shown("Ha, that's funny. What happened then?", ""),
      ...shown("我对花生过敏，所以不能吃这个。", `${names.user}对花生过敏。`),
      { speaker: "user", text: disarmApml(`${names.user}: ${text.slice(0, 2000)}`) },
    ],
  };
  const answer = await askJson(deps, route, { prompt, signal, jsonSchema: factSchema, background: true });
  const event = readProposal({ bank: "AGENT_CORE", text: answer?.fact });
  return event.type === "memory" && isGrounded(event.proposal.text, [heard], Object.values(names), 0.75)
    ? [event]
    : [];
}

async function askJson(
  deps: ModelDeps,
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
